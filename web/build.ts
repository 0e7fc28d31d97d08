// `node build.ts player` writes src/page/player.html. `node build.ts playground` writes the site, in dist/.

import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { build } from "vite";

const web = import.meta.dirname;
const checkout = resolve(web, "..");
const target = join(checkout, "target/web");

function cargo(folder: string, words: string[], env: Record<string, string> = {}): void {
    execFileSync("cargo", words, { cwd: join(web, folder), stdio: "inherit", env: { ...process.env, ...env } });
}

/** Compiles the crate in a folder, and writes its module with JavaScript and types into `built` there. */
function compile(name: string): void {
    cargo(name, ["fetch", "--locked", "--target", "wasm32-unknown-unknown"]);
    // Messages of panics hold the paths of sources, which must be the same on every machine.
    const registries = join(process.env["CARGO_HOME"] ?? join(homedir(), ".cargo"), "registry/src");
    const flags = readdirSync(registries).map((it) => `--remap-path-prefix=${join(registries, it)}=crates`);
    // The checker counts on as much stack as a main thread has.
    if (name === "playground") flags.push(`-Clink-arg=-zstack-size=${8 << 20}`);
    const words = ["--locked", "--profile", name, "--target", "wasm32-unknown-unknown", "--target-dir", target];
    cargo(name, ["build", ...words], { CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") });

    const module = join(target, "wasm32-unknown-unknown", name, `rockfall_web_${name}.wasm`);
    cargo("bindgen", ["run", "--locked", "--target-dir", join(target, "bindgen"), module, `../${name}/built`]);
}

async function player(): Promise<void> {
    compile("player");
    const built = join(web, "player/built");
    await build({
        root: join(web, "player"),
        logLevel: "warn",
        define: { WASM: JSON.stringify(readFileSync(join(built, "wasm_bg.wasm"), "base64")) },
        build: {
            outDir: "built/page",
            modulePreload: false,
            rolldownOptions: {
                input: ["main.ts", "style.css"].map((name) => join(web, "player", name)),
                output: { entryFileNames: "[name].js", assetFileNames: "[name].css" },
            },
        },
    });
    const read = (name: string): string => readFileSync(join(built, "page", name), "utf8").trim();
    const page = readFileSync(join(web, "player/page.html"), "utf8")
        .replace("<!-- style -->", () => `<style>${read("style.css")}</style>`)
        .replace("<!-- script -->", () => `<script type="module">${read("main.js")}</script>`)
        .replace(
            "<!-- prettier-ignore -->",
            "<!-- Made by Rockfall, whose web/player has the source of this page. -->",
        );
    writeFileSync(join(checkout, "src/page/player.html"), page);
}

async function playground(): Promise<void> {
    compile("playground");
    await build({
        root: join(web, "playground"),
        logLevel: "warn",
        // With relative addresses, the site works in any folder of any host.
        base: "./",
        worker: { format: "es" },
        build: {
            outDir: "../dist",
            emptyOutDir: true,
            target: "es2024",
            cssTarget: ["chrome123", "firefox125", "safari17.5"],
            chunkSizeWarningLimit: 1000,
        },
    });
}

const job = new Map([
    ["player", player],
    ["playground", playground],
]).get(process.argv[2] ?? "");
if (!job) throw new Error("usage: node build.ts player|playground");
await job();

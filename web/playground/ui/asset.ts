// The view of a file that is not text, with the ways of putting it to use.

import { toBase64 } from "../../shared/base64.ts";
import { make } from "../../shared/dom.ts";
import { write } from "./easel.ts";
import { goTo } from "./editor.ts";
import { tools } from "./engine.ts";
import { powerOn } from "./stage.ts";
import { ROOT, workspace } from "./workspace.ts";

/** Has a tile come from the file. There is a number for each label. */
function tileForm(path: string, ...labels: string[]): HTMLElement {
    const tile = make("select", { required: true });
    const names = tools.ask((api) => api.art()).then((art) => art?.tiles.map(({ name }) => name) ?? []);
    void names.then((found) => tile.append(...found.map((name) => new Option(name))));
    const numbers = labels.map(() => make("input", { type: "number", min: "0", value: "0", required: true }));
    const form = make(
        "form",
        { className: "bar" },
        make("label", {}, "Take the tile of", tile),
        ...numbers.map((number, index) => make("label", {}, labels[index] ?? "", number)),
        make("button", { className: "primary" }, "Take"),
    );
    form.onsubmit = (event) => {
        event.preventDefault();
        const at = numbers.map((number) => number.valueAsNumber);
        void write((api) => api.tileFrom(tile.value, path, at));
    };
    return form;
}

/** Adds lines to the first file, and shows them. The first screen is the title, so one that is meant to be goes first. */
function adder(label: string, where: "first" | "last", lines: string): HTMLElement {
    const onclick = (): void => {
        const text = String(workspace.files.get(ROOT));
        if (where === "first") workspace.write(ROOT, `${lines}\n\n${text}`);
        else workspace.append(lines);
        goTo({ file: ROOT, line: where === "first" ? 1 : Infinity });
        powerOn();
    };
    return make("p", {}, make("button", { onclick }, label));
}

export function assetView(path: string, bytes: Uint8Array): HTMLElement[] {
    const [, stem = "", ending = ""] = /([^/]*)\.(\w+)$/.exec(path.toLowerCase()) ?? [];
    const word = stem.replaceAll(/\W+/g, "_");
    const size = make("p", { className: "faint" }, `${path} has ${bytes.length.toLocaleString("en")} bytes.`);
    const title = adder("Show it as the title", "first", `screen Picture_${word} { picture "${path}" }`);
    switch (ending) {
        case "png": {
            const image = make("img", {
                className: "sheet",
                alt: path,
                src: `data:image/png;base64,${toBase64(bytes)}`,
            });
            return [size, tileForm(path, "from column", "row"), title, image];
        }
        case "kla":
        case "koa":
            return [size, title];
        case "ctm":
            return [size, tileForm(path, "from number"), adder("Add its map as a level", "last", `levels "${path}"`)];
        case "sid":
            return [
                size,
                adder(
                    "Play it in each level",
                    "last",
                    `tune tune_${word} from "${path}"\nstart { music tune_${word} }`,
                ),
            ];
        default:
            return [size];
    }
}

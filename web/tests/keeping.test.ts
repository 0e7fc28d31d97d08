// Work that is kept, shared, dropped in and taken away.

import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import {
    append,
    button,
    bytes,
    download,
    drop,
    open,
    problems,
    rewrite,
    saved,
    shownText,
    site,
    tab,
    words,
} from "./playground.ts";
import { becomes, checkout, folder, rockfall, visitor } from "./support.ts";

const SMALL = `element Space ' '\nvar shots: 0..9\nafter tick { pressed(fire) -> shots += 1 }\nlevel "Small" { | | }\n`;

test("work survives a reload, a closed tab, a second tab, an example and a link", async (t) => {
    const context = await visitor(t);
    const first = await open(context);
    await button(first, "Share").click();
    const link = await first.getByLabel("Link").inputValue();
    await button(first, "Close").click();
    await rewrite(first, SMALL);
    await becomes(() => shownText(first), SMALL);
    await first.reload();
    await becomes(() => shownText(first), SMALL);

    const second = await open(context);
    await append(second, "# second\n");
    await becomes(() => shownText(first), `${SMALL}# second\n`);
    await append(first, "# first\n");
    await first.close();
    const mine = `${SMALL}# second\n# first\n`;
    await becomes(() => shownText(second), mine);

    for (const address of [link, `${site}#example=starter`]) {
        await second.goto(address);
        await becomes(() => second.locator("#kept").textContent(), "");
        await append(second, "# another");
    }
    await button(second, "Open").click();
    assert.equal(await second.getByRole("button", { name: /^Delete starter/ }).count(), 3);
    await second.locator(".card").nth(2).click();
    await becomes(() => shownText(second), mine);
});

test("a full store is told, and what it holds is kept", async (t) => {
    const page = await open(await visitor(t));
    await rewrite(page, SMALL);
    await page.locator("#chooser").setInputFiles({ name: "big.bin", mimeType: "", buffer: Buffer.alloc(4_000_000) });
    await becomes(words(page, "#kept"), "Not saved");
    page.once("dialog", (dialog) => dialog.accept());
    await page.reload();
    await becomes(() => shownText(page), SMALL);
});

test("a link plays on a phone, and its text stays text", async (t) => {
    const markup = "<img src=x>";
    const source = `# ${markup}\n${SMALL.replace("Small", markup)}test "${markup}" { | |; expect shots == 1 }\ninclude "${markup}"\n`;
    const author = await open(await visitor(t));
    await drop(author, "x.zip", zipSync({ "game.rules": strToU8(source), [markup]: strToU8("") }));
    await becomes(words(author, "#playing"), /<img/);
    await button(author, "Share").click();
    const link = await author.getByLabel("Link").inputValue();
    await author.close();

    const context = await visitor(t, { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });
    const asked: string[] = [];
    context.on("request", (request) => asked.push(request.url()));
    const phone = await open(context, link);
    await button(phone, "Fire").tap();
    await becomes(words(phone, "#variables"), /shots\s+1/);
    await tab(phone, "Tests");
    await becomes(words(phone, "#test-list h3"), markup);
    assert.equal(await phone.locator("main img").count(), 0);
    assert.equal(await phone.evaluate(() => document.documentElement.scrollWidth), 390);
    assert.deepEqual(
        asked.filter((address) => !address.startsWith(site)),
        [],
    );

    await phone.goto(link.slice(0, -40));
    await becomes(words(phone, "#notices"), /The link is damaged or cut short/);
});

test("a zip opens however it was packed and its files were saved", async (t) => {
    const page = await open(await visitor(t));
    const windows = Buffer.from(`\ufeff${SMALL.replaceAll("\n", "\r\n")}`, "utf16le");
    const packed = {
        "top/Mine/game.rules": windows,
        "__MACOSX/game.rules": strToU8("?"),
        "top/Mine/.DS_Store": windows,
    };
    await drop(page, "archive.ZIP", zipSync(packed));
    await becomes(() => shownText(page), SMALL);
    const again = await download(page, "zip");
    assert.deepEqual(Object.keys(unzipSync(bytes(again))), ["Mine/game.rules"]);

    const faults = [
        ["empty.zip", zipSync({ "a.txt": strToU8("") }), /empty.zip holds no game.rules/],
        ["cut.zip", bytes(again).subarray(0, 50), /cut.zip is damaged/],
        ["large.zip", zipSync({ "game.rules": new Uint8Array(40 << 20) }), /more than the limit/],
        ["junk.bd", "[BDCFF]\n[cave]\nSize=x", /junk.bd/],
    ] as const;
    for (const [name, content, message] of faults) {
        await drop(page, name, content);
        await becomes(words(page, ".notice.fault"), message);
    }
    assert.equal(await shownText(page), SMALL);
});

test("a dropped set of levels is a program two clicks later", async (t) => {
    const page = await open(await visitor(t));
    const sets = [
        ["boulders", "my caves.bd", bytes(checkout, "benches/workloads/typical.bd")],
        ["crates", "rooms.sok", "#####\n#@$.#\n#####\n"],
        ["life", "glider.rle", "x = 3, y = 3\nbo$2bo$3o!"],
    ] as const;
    for (const [game, name, content] of sets) {
        await drop(page, name, content);
        await becomes(words(page, "#notices"), /Made a new game/);
        const prg = await download(page, "prg");
        const home = folder({ [name]: content });
        rockfall(home, "build", game, "--levels", name, "-o", "expected.prg");
        assert.ok(bytes(prg).equals(bytes(home, "expected.prg")), name);
        assert.doesNotMatch((await problems(page))!, /Error/);
    }
});

test("a set that is too large for a C64 comes in parts", async (t) => {
    const page = await open(await visitor(t));
    // Noise does not pack.
    let seed = 1;
    const cell = (): string => "ab"[(seed = (seed * 48_271) % 0x7fff_ffff) % 2]!;
    const level = (): string =>
        `level "N" {\n${Array.from({ length: 64 }, () => `|${Array.from({ length: 64 }, cell).join("")}|\n`).join("")}}\n`;
    const source = `element A 'a'\nelement B 'b'\ndisplay { follow B }\n${Array.from({ length: 60 }, level).join("")}`;
    await drop(page, "big.zip", zipSync({ "game.rules": strToU8(source) }));
    await becomes(() => page.locator("#name").inputValue(), "big");
    const last = Number(/^big-1-(\d+).prg$/.exec(basename(await download(page, "prg")))![1]);
    assert.match(
        basename(await saved(page, button(page, `Download from level ${last + 1}`))),
        new RegExp(`^big-${last + 1}-`),
    );
});

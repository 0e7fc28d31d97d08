// Writing, drawing and playing in the playground.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import type { BrowserContext, Page } from "playwright-core";
import {
    append,
    button,
    bytes,
    download,
    drop,
    open,
    problems,
    rewrite,
    shownText,
    site,
    stroke,
    tab,
    words,
} from "./playground.ts";
import { COLOURS, becomes, checkout, eavesdrop, folder, pitch, pixel, rockfall, visitor } from "./support.ts";

/** Its level is a screenful, so a cell of the picture is that cell of the map. */
const ROCKS = `element Space ' '
# It is heavy 🪨.
element Rock 'o' {
    tick { down is Space -> move down; falls += 1 }
}
var falls: 0..99
level "One" { size 20, 12 }
`;
const SCREEN = [20, 12.5];

async function playing(context: BrowserContext, source: string): Promise<Page> {
    const page = await open(context);
    await rewrite(page, source);
    await becomes(words(page, "#playing"), /One/);
    return page;
}

function screenshotInVice(prg: string): string {
    const roms = ["kernal", "basic", "chargen"].flatMap((rom) => [`-${rom}`, `/usr/share/open-roms/C64/${rom}`]);
    const shot = join(dirname(prg), "shot.png");
    const options = "-console -default -drive8type 0 +autostart-delay-random +sound -warp -autostartprgmode 1".split(
        " ",
    );
    // At its limit of cycles VICE always exits with 1.
    const run = spawnSync("x64sc", [
        ...options,
        ...roms,
        "-limitcycles",
        "6000000",
        "-exitscreenshot",
        shot,
        "-autostart",
        prg,
    ]);
    assert.ifError(run.error);
    return shot;
}

/** For some pixels of a picture, which of red, green and blue is strongest there. */
function strongest(page: Page, png: string, ...pixels: [number, number][]): Promise<(string | undefined)[]> {
    return page.evaluate(
        async ({ file, places }) => {
            const image = await createImageBitmap(new Blob([Uint8Array.from(file)]));
            const context = new OffscreenCanvas(image.width, image.height).getContext("2d")!;
            context.drawImage(image, 0, 0);
            return places.map(([x, y]) => {
                const rgb = context.getImageData(x, y, 1, 1).data.slice(0, 3);
                return ["red", "green", "blue"].find((_, part) => rgb.filter((it) => it >= rgb[part]!).length === 1);
            });
        },
        { file: [...bytes(png)], places: pixels },
    );
}

test("from the first page, by a rule, a tile and a level, to a program that runs in VICE", async (t) => {
    const page = await open(await visitor(t));
    await becomes(words(page, "#variables"), /gems\s+7/);
    // The first screen is the title, and VICE will have nobody to press fire.
    await page.locator(".cm-content").focus();
    await page.keyboard.insertText("screen Go { tick { play } }\nafter tick { border_colour = red }\n");
    await becomes(() => page.locator("#bezel").evaluate((it) => it.style.background), "rgb(129, 51, 56)");

    await tab(page, "Tiles");
    await page.locator("#tile-list").getByRole("button", { name: "Wall" }).click();
    await button(page, "green").click();
    await button(page, "Fill").click();
    await stroke(page, "#tiles-canvas", [8, 16], [0, 7]);
    await becomes(() => pixel(page, 0, 23), COLOURS.green);

    await tab(page, "Levels");
    await page.locator("#level-brushes").getByRole("button", { name: "Gem" }).click();
    await stroke(page, "#levels-canvas", [20, 11], [2, 1], [4, 1]);
    await becomes(words(page, "#variables"), /gems\s+10/);

    const files = unzipSync(bytes(await download(page, "zip")));
    assert.match(Buffer.from(files["starter/game.rules"]!).toString(), /\|#@\*\*\*\.o/);
    const home = folder(files);
    for (const ending of ["prg", "d64", "crt", "html"]) {
        rockfall(home, "build", "starter", "-o", `starter.${ending}`);
        assert.ok(bytes(await download(page, ending)).equals(bytes(home, `starter.${ending}`)), ending);
    }

    const shot = screenshotInVice(await download(page, "prg"));
    await page.goto("about:blank");
    assert.deepEqual(await strongest(page, shot, [10, 100], [34, 58]), ["red", "green"]);
});

test("errors as you type, completion, hover and definitions across files", async (t) => {
    const page = await playing(await visitor(t), ROCKS);
    await append(page, "edge Rokc");
    assert.match((await problems(page))!, /Error.*Rokc.*game.rules:8/);
    assert.equal(await page.locator(".cm-lintRange-error").textContent(), "Rokc");
    await page.getByText("Playing the last version that worked").waitFor();

    for (let letter = 0; letter < 3; letter++) await page.keyboard.press("Backspace");
    await page.keyboard.type("o");
    await page.getByRole("option", { name: /^Rock/ }).click();
    assert.match((await problems(page))!, /No problems/);
    await page.keyboard.press("F1");
    await becomes(words(page, ".hover"), /element Rock 'o'\s+It is heavy 🪨/);

    page.once("dialog", (dialog) => dialog.accept("parts/more"));
    await button(page, "New file").click();
    await page.keyboard.insertText("class   Heavy=Rock");
    await button(page, "Format").click();
    await becomes(() => shownText(page), "class Heavy = Rock\n");
    await page
        .locator(".cm-content")
        .getByText("Rock")
        .click({ modifiers: ["Control"] });
    await becomes(() => shownText(page), /include "parts\/more.rules"/);
    await page.keyboard.insertText("Stone");
    assert.match(await shownText(page), /element Stone 'o'/);
});

test("keys, and several lines at once, change a long text only at its cursor", async (t) => {
    const page = await open(await visitor(t));
    await append(page, "# one\n# two\n");
    await page.keyboard.type("# three\n# fourr");
    await page.keyboard.press("Backspace");
    const text = Buffer.from(unzipSync(bytes(await download(page, "zip")))["starter/game.rules"]!).toString();
    assert.equal(text, `${bytes(checkout, "games/starter/game.rules")}# one\n# two\n# three\n# four`);
});

test("pause, paint, step, rewind, and why a rule fires, by keyboard alone", async (t) => {
    const page = await playing(await visitor(t), ROCKS);
    const keys = async (...names: string[]): Promise<void> => {
        await page.locator("#screen").focus();
        for (const name of names) await page.keyboard.press(name);
    };
    await keys("p");
    await becomes(words(page, "#state"), /PAUSED/);
    await button(page, "Paint").press("Enter");
    await page.locator("#brushes").getByRole("button", { name: "Rock" }).press("Enter");
    await keys("Enter", ".", ".");
    await becomes(words(page, "#variables"), /falls\s+2/);
    await keys(",");
    await becomes(words(page, "#variables"), /falls\s+1/);

    await button(page, "Why").press("Enter");
    await keys("ArrowDown", "Enter");
    await becomes(words(page, "#story"), /10,7 is Rock.*game.rules:4.*fires/s);
    await keys(".", ".", ".", ".");
    await stroke(page, "#screen", SCREEN, [10, 11]);
    await append(page, "element Wall '#'\nedge Wall\n");
    await becomes(words(page, "#story"), /`down is Space` does not hold/);
    assert.match(await words(page, "#variables")(), /falls\s+5/);
});

test("the game is played and heard", async (t) => {
    const context = await visitor(t);
    await eavesdrop(context);
    const page = await playing(
        context,
        `${ROCKS}sound beep { triangle 440 for 900 }\nafter tick { key("Z") -> sound beep }`,
    );
    await page.locator("#screen").click();
    await becomes(() => page.keyboard.press("z").then(() => pitch(page)), 440);
});

test("a runaway game can be stopped while the page goes on working", async (t) => {
    const page = await playing(await visitor(t), ROCKS.replace("20, 12", "128, 128"));
    // Each tick ends, but only after much work, and there are many to a frame.
    await append(page, "display { rate 50 }\nafter tick { repeat 300 { everywhere { chance 50% -> become Rock } } }\n");
    for (let faster = 0; faster < 4; faster++) await button(page, "Faster").click();
    await button(page, "Stop it").click();
    await becomes(words(page, "#game-fault"), /Stopped/);
    await rewrite(page, ROCKS.replace("One", "Calm"));
    await becomes(words(page, "#playing"), /Calm/);
});

test("the editors of levels and tiles write into the source, and undo", async (t) => {
    const source = `element Space ' '\nelement Rock 'o'\ndisplay { tiles 8 }\nlevel "One" {\n    |  | # sky\n    |  |\n}\n`;
    const page = await playing(await visitor(t), source);
    const inSource = async (expected: RegExp | string): Promise<void> => {
        await tab(page, "Rules");
        await becomes(() => shownText(page), expected);
    };
    await tab(page, "Levels");
    await page.locator("#level-brushes").getByRole("button", { name: "Rock" }).press("Enter");
    await page.locator("#levels-canvas").press("ArrowRight");
    await page.keyboard.press("Space");
    await page.getByLabel("Width").fill("3");
    await page.keyboard.press("Enter");
    await inSource(/\| o \| # sky\n {4}\| {3}\|/);
    await tab(page, "Levels");
    await button(page, "Undo").click();
    await page.keyboard.press("Control+z");
    await inSource(source);

    await tab(page, "Tiles");
    await page.locator("#tile-list").getByRole("button", { name: "Rock" }).click();
    assert.equal(await page.locator("#own-colours button").count(), 7);
    await button(page, "red").click();
    await stroke(page, "#tiles-canvas", [4, 8], [0, 0], [2, 0]);
    await button(page, "Add frame").click();
    await button(page, "cyan").click();
    await stroke(page, "#tiles-canvas", [4, 8], [3, 0]);
    await inSource(/tile Rock {\n {4}\|333.\| \|3333\|\n/);
    assert.match((await problems(page))!, /No problems/);

    await drop(page, "my tiles.png", bytes(checkout, "games/crates/tiles.png"));
    await page.getByLabel("Take the tile of").selectOption("Space");
    await button(page, "Take").click();
    await inSource(/tile Space from "my tiles.png" at 0, 0/);
});

test("tests have their pictures, and the profile stands beside the lines", async (t) => {
    const source = `${ROCKS.replace("size 20, 12", "|o|\n| |")}test "falls" { |o|    | |\n| | -> |o| }\ntest "floats" { |o| -> |o|\n| |    | | }\n`;
    const page = await playing(await visitor(t), source);
    await tab(page, "Tests");
    await becomes(words(page, "#test-summary"), "1 passed, 1 failed");
    const pictures = await page.locator(".failed canvas").evaluateAll((all) => all.map((it) => it.ariaLabel));
    assert.deepEqual(pictures, ["|o| | |", "|o| | |", "| | |o|"]);

    const home = folder({ "game.rules": source });
    const profile = JSON.parse(rockfall(home, "profile", ".", "--ticks", "200", "--json"));
    const figure = (cycles: number): string => Math.round(cycles).toLocaleString("en");
    await tab(page, "Profile");
    await becomes(words(page, ".stats div:first-child b"), figure(profile.cycles_per_tick.mean));
    await button(page, "game.rules:4").click();
    await becomes(words(page, ".costs .heat"), figure(profile.rules[0].cycles / 200));
});

test("every example opens and runs, and the guide has its pages", async (t) => {
    const page = await open(await visitor(t));
    await button(page, "Open").click();
    const titles = await page.locator(".card b").allTextContents();
    assert.ok(titles.includes("Boulders") && titles.includes("6. A level"), titles.join());
    for (const index of titles.keys()) {
        const before = page.url();
        await page.locator(".card").nth(index).click();
        await page.waitForURL((address) => address.href !== before);
        assert.match((await problems(page))!, /No problems/, titles[index]);
        assert.ok(await page.locator("#game-fault").isHidden(), titles[index]);
        await button(page, "Open").click();
    }
    await page.goto(`${site}#example=tutorial-6`);
    await becomes(words(page, "#playing"), /THE POOL/);
    await page.keyboard.press("Escape");
    await tab(page, "Guide");
    await page.locator("#guide-page").getByRole("link", { name: "the language" }).click();
    await becomes(words(page, "#guide-page h1"), /language/i);
});

// `rockfall build -o game.html`, opened from the disk.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContext, Page } from "playwright-core";
import { COLOURS, becomes, checkout, eavesdrop, folder, pitch, pixel, rockfall, visitor } from "./support.ts";

/** The border tells which control was last used. */
const SIGNALS = `
element Space ' '
level "One" { size 4, 4 }
sound beep { triangle 440 for 900 }
start { border_colour = white }
after tick {
    held(left)     -> border_colour = red
    fire           -> border_colour = cyan; sound beep
    key("F2")      -> border_colour = green
    held(up, 2)    -> border_colour = black
    quit           -> border_colour = white
}`;

function exported(source: string, name = "game"): string {
    const home = folder({ [`${name}.rules`]: source });
    rockfall(home, "build", `${name}.rules`, "-o", "game.html");
    return pathToFileURL(join(home, "game.html")).href;
}

const border = (page: Page) => () => pixel(page, 2, 100);

async function started(context: BrowserContext, address = exported(SIGNALS)): Promise<Page> {
    const page = await context.newPage();
    await page.goto(address);
    await becomes(border(page), COLOURS.white);
    return page;
}

test("the page of every bundled game is under 600 KB", () => {
    const home = folder();
    for (const game of readdirSync(join(checkout, "games"))) {
        rockfall(home, "build", game, "-o", "game.html");
        assert.ok(readFileSync(join(home, "game.html")).length < 600_000, game);
    }
});

test("keys play it, it sounds and fills the screen, and it asks for nothing", async (t) => {
    const context = await visitor(t);
    const [address, asked] = [exported(SIGNALS), [] as string[]];
    context.on("request", (request) => asked.push(request.url()));
    await eavesdrop(context);
    const page = await started(context, address);
    const keys = { ArrowLeft: "red", F2: "green", l: "black", Escape: "white", Space: "cyan" } as const;
    for (const [key, colour] of Object.entries(keys)) {
        await page.keyboard.press(key);
        await becomes(border(page), COLOURS[colour]);
    }
    await becomes(() => pitch(page), 440);

    await page.getByRole("button", { name: "Full screen" }).click();
    await becomes(() => page.evaluate(() => document.fullscreenElement?.tagName), "HTML");
    await page.keyboard.press("a");
    await becomes(border(page), COLOURS.red);
    assert.deepEqual(asked, [address]);
});

test("each of two gamepads is a joystick", async (t) => {
    const page = await started(await visitor(t));
    const hold = (pads: { axes: number[]; buttons: { pressed: boolean }[] }[]) =>
        page.evaluate((held) => void Object.assign(navigator, { getGamepads: () => [null, ...held] }), pads);
    await hold([{ axes: [-0.9, 0.1], buttons: [] }]);
    await becomes(border(page), COLOURS.red);
    await hold([{ axes: [0, 0], buttons: [{ pressed: true }] }]);
    await becomes(border(page), COLOURS.cyan);
    await hold([
        { axes: [0, 0], buttons: [] },
        { axes: [0, -1], buttons: [] },
    ]);
    await becomes(border(page), COLOURS.black);
});

test("a phone has a stick, fire and the game's own keys", async (t) => {
    const page = await started(
        await visitor(t, { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true }),
    );
    await page.getByRole("img", { name: "Joystick" }).tap({ position: { x: 15, y: 72 } });
    await becomes(border(page), COLOURS.red);
    for (const [name, colour] of Object.entries({ Fire: COLOURS.cyan, F2: COLOURS.green, "Give up": COLOURS.white })) {
        await page.getByRole("button", { name }).tap();
        await becomes(border(page), colour);
    }
});

test("it keeps the time of a C64, and a name stays text", async (t) => {
    const name = `<img src=x onerror=throw(1)> &amp; {{game}} <!--<script>`;
    const source = `element Space ' '\nlevel "One" { size 4, 4 }\ndisplay { rate 10 }\nvar age: 0..99
        start { border_colour = white }\nafter tick { age += 1\nage == 50 -> border_colour = red }`;
    const page = await (await visitor(t)).newPage();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
    await page.goto(exported(source, name));
    await becomes(() => page.clock.runFor(50).then(border(page)), COLOURS.white);
    await page.clock.runFor(4700);
    assert.equal(await border(page)(), COLOURS.white);
    await page.clock.runFor(400);
    assert.equal(await border(page)(), COLOURS.red);
    assert.deepEqual([await page.title(), await page.locator("h1").textContent()], [name, name]);
});

test("what a game saves is there after a reload", async (t) => {
    const source = `element Space ' '\nlevel "One" { size 4, 4 }\nkeep won: 0..1\nsaves "GAME" { won }
        start { won == 1 -> border_colour = green\nelse -> border_colour = white }
        after tick { pressed(fire) -> won = 1; save; play }`;
    const page = await started(await visitor(t), exported(source));
    await page.keyboard.press("Space");
    await becomes(border(page), COLOURS.green);
    await page.reload();
    await becomes(border(page), COLOURS.green);
});

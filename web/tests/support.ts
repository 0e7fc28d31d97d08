// One Chromium for a file of tests, scratch folders, and the command.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import assert from "node:assert/strict";
import { type TestContext, after } from "node:test";
import { setTimeout } from "node:timers/promises";
import { type BrowserContext, type BrowserContextOptions, type Page, chromium } from "playwright-core";

export const checkout = resolve(import.meta.dirname, "../..");
const PATIENCE_MS = Number(process.env["PATIENCE_MS"] ?? 120_000);

const browser = await chromium.launch({
    executablePath: process.env["CHROMIUM"] ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu"],
});
const scratch = mkdtempSync(join(tmpdir(), "rockfall-web-"));
after(async () => {
    await browser.close();
    rmSync(scratch, { recursive: true });
});

export function folder(files: Record<string, string | Uint8Array> = {}): string {
    const made = mkdtempSync(join(scratch, "test-"));
    for (const [path, content] of Object.entries(files)) {
        mkdirSync(dirname(join(made, path)), { recursive: true });
        writeFileSync(join(made, path), content);
    }
    return made;
}

export function rockfall(cwd: string, ...words: string[]): string {
    const command = process.env["ROCKFALL"] ?? join(checkout, "target/debug/rockfall");
    return execFileSync(command, words, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** A browser's profile of its own, for one test. An uncaught error in any of its pages fails the test. */
export async function visitor(test: TestContext, options: BrowserContextOptions = {}): Promise<BrowserContext> {
    const context = await browser.newContext(options);
    const errors: string[] = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => errors.push(String(error.error())));
    test.after(async () => {
        await context.close();
        assert.deepEqual(errors, []);
    });
    return context;
}

/** Waits until something has the expected value. */
export async function becomes<Value>(read: () => Promise<Value>, expected: Value | RegExp): Promise<void> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(100)) {
        try {
            const value = await read();
            return expected instanceof RegExp
                ? assert.match(String(value), expected)
                : assert.deepEqual(value, expected);
        } catch (difference) {
            if (Date.now() > deadline) throw difference;
        }
    }
}

export const COLOURS = { black: "000000", white: "ffffff", red: "813338", cyan: "75cec8", green: "56ac4d" };

/** The colour of a pixel of the game's picture. */
export function pixel(page: Page, x: number, y: number): Promise<string> {
    return page.locator("#screen").evaluate(
        (canvas: HTMLCanvasElement, at) => {
            const rgb = canvas.getContext("2d")!.getImageData(at.x, at.y, 1, 1).data.slice(0, 3);
            return Array.from(rgb, (part) => part.toString(16).padStart(2, "0")).join("");
        },
        { x, y },
    );
}

/** From the next page on, keeps all that is sent to the loudspeaker. */
export async function eavesdrop(context: BrowserContext): Promise<void> {
    await context.addInitScript(() => {
        const heard: Float32Array[] = [];
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
            heard.push(this.buffer!.getChannelData(0).slice());
            Object.assign(window, { heard, rate: this.buffer!.sampleRate });
            start.apply(this, when);
        };
    });
}

/** The pitch of the last sound that was heard, to 20 hertz, or 0. */
export function pitch(page: Page): Promise<number> {
    return page.evaluate(() => {
        const { heard = [], rate = 0 } = window as { heard?: Float32Array[]; rate?: number };
        const wave = heard.findLast((samples) => Math.max(...samples) > 0.02 && Math.min(...samples) < -0.02) ?? [];
        const rises = [...wave.keys()].filter((at) => wave[at - 1]! < 0 && wave[at]! >= 0);
        return rises.length < 2 ? 0 : 20 * Math.round((rate * (rises.length - 1)) / (rises.at(-1)! - rises[0]!) / 20);
    });
}

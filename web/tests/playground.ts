// The built site on a server of its own, and what a user does there.

import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { after } from "node:test";
import type { BrowserContext, Locator, Page } from "playwright-core";
import { preview } from "vite";
import { becomes, checkout, folder } from "./support.ts";

// It is served from a folder, as a host of many sites would.
const server = await preview({
    base: "/some/folder/",
    build: { outDir: join(checkout, "web/dist") },
    preview: { host: "127.0.0.1", port: 0 },
});
after(() => server.close());
export const site = server.resolvedUrls!.local[0]!;

export const button = (page: Page, name: string | RegExp): Locator => page.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string): Promise<void> => page.getByRole("tab", { name }).click();
export const words = (page: Page, selector: string) => () => page.locator(selector).innerText();

/** Waits until the files as they are now have been checked, and gives the list of problems. */
export const problems = (page: Page): Promise<string | null> =>
    page.locator('#problems[aria-busy="false"]').textContent();

export async function open(context: BrowserContext, address = site): Promise<Page> {
    const page = await context.newPage();
    await page.goto(address);
    await becomes(words(page, "#state"), /seed/);
    return page;
}

/** The text of a short file, as the editor shows it. */
export async function shownText(page: Page): Promise<string> {
    return (await page.locator(".cm-line").allTextContents()).join("\n");
}

async function insertAfter(page: Page, key: string, text: string): Promise<void> {
    await page.locator(".cm-content").focus();
    await page.keyboard.press(key);
    await page.keyboard.insertText(text);
}

export const append = (page: Page, text: string): Promise<void> => insertAfter(page, "Control+End", text);
export const rewrite = (page: Page, text: string): Promise<void> => insertAfter(page, "Control+a", text);

export async function drop(page: Page, name: string, content: string | Uint8Array): Promise<void> {
    const dataTransfer = await page.evaluateHandle(
        (file) => {
            const carried = new DataTransfer();
            carried.items.add(new File([Uint8Array.from(file.bytes)], file.name));
            return carried;
        },
        { name, bytes: [...Buffer.from(content)] },
    );
    await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Takes two clicks, and gives the path of the file. */
export async function download(page: Page, kind: string): Promise<string> {
    await button(page, "Download").click();
    return saved(page, page.locator(`#downloads [value="${kind}"]`));
}

export async function saved(page: Page, trigger: Locator): Promise<string> {
    const [file] = await Promise.all([page.waitForEvent("download"), trigger.click()]);
    const path = join(folder(), basename(file.suggestedFilename()));
    await file.saveAs(path);
    return path;
}

export const bytes = (...path: string[]): Buffer => readFileSync(join(...path));

/** Drags over a grid from one cell to another. */
export async function stroke(page: Page, canvas: string, size: number[], from: number[], to = from): Promise<void> {
    const box = (await page.locator(canvas).boundingBox())!;
    const point = ([x, y]: number[]): [number, number] => [
        box.x + ((x! + 0.5) * box.width) / size[0]!,
        box.y + ((y! + 0.5) * box.height) / size[1]!,
    ];
    await page.mouse.move(...point(from));
    await page.mouse.down();
    await page.mouse.move(...point(to));
    await page.mouse.up();
}

// Small parts that several panels use.

import { type Child, make } from "../../shared/dom.ts";
import { show, toImage } from "../../shared/screen.ts";
import type { Line, Rows, Sample } from "./answers.ts";
import { goTo } from "./editor.ts";
import { facts } from "./engine.ts";

export function cssColour(colour: number): string {
    return `rgb(${facts.palette[colour]?.join(" ")})`;
}

/** One of several things to choose from. `key` tells it from the others. */
export function choice(key: string, isChosen: boolean, onclick: () => void, ...children: Child[]): HTMLButtonElement {
    return make(
        "button",
        { value: key, title: key, ariaLabel: key, ariaPressed: String(isChosen), onclick },
        ...children,
    );
}

/** Replaces an element's children. If one had the focus, the new one with the same value gets it. */
export function refill(parent: HTMLElement, children: HTMLElement[]): void {
    const focused = parent.contains(document.activeElement) && document.activeElement?.getAttribute("value");
    parent.replaceChildren(...children);
    children.find((child) => child.getAttribute("value") === focused)?.focus();
}

export function lineLink(at: Line): HTMLElement {
    return make("button", { className: "link", onclick: () => goTo(at) }, `${at.file}:${at.line}`);
}

/** A report's text, with a link for each `file.rules:line` in it. */
export function linked(report: string): Child[] {
    return report.split(/([^\s`]+\.rules:\d+)/).map((part, index) => {
        const colon = part.lastIndexOf(":");
        return index % 2 === 0 ? part : lineLink({ file: part.slice(0, colon), line: Number(part.slice(colon + 1)) });
    });
}

export function canvasOf(pixels: number[], width: number): HTMLCanvasElement {
    const canvas = make("canvas");
    show(canvas, toImage(pixels, width, facts.palette));
    return canvas;
}

/** A cell's tile, or else its letter. */
export function sampleCanvas({ letter, pixels }: Omit<Sample, "name">, size: number): HTMLCanvasElement {
    if (pixels) return canvasOf(pixels, size);
    const canvas = make("canvas", { width: 16, height: 16 });
    const context = canvas.getContext("2d");
    if (context) {
        context.fillRect(0, 0, 16, 16);
        Object.assign(context, { fillStyle: "white", font: "bold 14px monospace", textAlign: "center" });
        context.fillText(letter, 8, 13);
    }
    return canvas;
}

/** How each letter of a grid looks. */
export interface Alphabet {
    width: number;
    height: number;
    image: (letter: string) => CanvasImageSource;
}

export function mapAlphabet(samples: Sample[], size: number): Alphabet {
    const images = new Map(samples.map((sample) => [sample.letter, sampleCanvas(sample, size)]));
    const image = (letter: string): CanvasImageSource => {
        const known = images.get(letter) ?? sampleCanvas({ letter, pixels: null }, size);
        images.set(letter, known);
        return known;
    };
    return { width: 16, height: 16, image };
}

export function drawRows(rows: Rows, { width, height, image }: Alphabet, canvas = make("canvas")): HTMLCanvasElement {
    canvas.width = width * Math.max(1, ...rows.map((row) => [...row].length));
    canvas.height = height * rows.length;
    const context = canvas.getContext("2d");
    if (!context) return canvas;
    context.imageSmoothingEnabled = false;
    for (const [y, row] of rows.entries()) {
        for (const [x, letter] of [...row].entries())
            context.drawImage(image(letter), x * width, y * height, width, height);
    }
    return canvas;
}

/** The step that an arrow key asks for. */
export const ARROWS = new Map<string, [number, number]>([
    ["ArrowLeft", [-1, 0]],
    ["ArrowRight", [1, 0]],
    ["ArrowUp", [0, -1]],
    ["ArrowDown", [0, 1]],
]);

export function clamp(value: number, most: number): number {
    return Math.max(0, Math.min(most, Math.floor(value)));
}

/** Which of so many columns and rows of an element a pointer is over, or nearest to. */
export function spotOf(event: MouseEvent, element: HTMLElement, columns: number, rows: number): [number, number] {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [
        clamp(((event.clientX - left) / width) * columns, columns - 1),
        clamp(((event.clientY - top) / height) * rows, rows - 1),
    ];
}

/** Lays an element over a part of its parent, which has so many columns and rows. */
export function frame(element: HTMLElement, [x, y, width, height]: number[], columns: number, rows: number): void {
    const share = (part = 0, whole = 1): string => `${(100 * part) / whole}%`;
    const box = {
        left: share(x, columns),
        top: share(y, rows),
        width: share(width, columns),
        height: share(height, rows),
    };
    Object.assign(element.style, box);
}

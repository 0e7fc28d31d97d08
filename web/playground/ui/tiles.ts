// The pixel editor. It offers only what a C64 can show: the colours that all tiles share, and one of the tile's own.

import { byId, make } from "../../shared/dom.ts";
import type { Art, Drawing, Rows } from "./answers.ts";
import { Easel } from "./easel.ts";
import { facts } from "./engine.ts";
import { type Alphabet, canvasOf, choice, cssColour, drawRows, refill } from "./widgets.ts";

const BACKGROUND = ".";
const addFrame = byId("add-frame", HTMLButtonElement);
const removeFrame = byId("remove-frame", HTMLButtonElement);
let shown: { art: Art; tile: Drawing } | undefined;
let name: string | undefined;
let frame = 0;

const easel = new Easel("tiles", {
    present,
    drawn: (rows) => redraw((frames) => frames.with(frame, rows)),
    picked,
});

function colourOf(art: Art, letter: string): number {
    return letter === BACKGROUND ? art.background : parseInt(letter, 16);
}

function isOwn(art: Art, letter: string): boolean {
    return ![art.background, ...art.sharedColours].includes(colourOf(art, letter));
}

function present(art: Art): void {
    // A blank tile, as that of empty space is, would be a poor first sight.
    const first = art.tiles.find(({ frames }) => /[^.]/.test(frames.flat().join(""))) ?? art.tiles[0];
    const tile = art.tiles.find((it) => it.name === name) ?? first;
    if (!tile) return;
    [shown, name, frame] = [{ art, tile }, tile.name, Math.min(frame, tile.frames.length - 1)];

    const images = facts.palette.map((_, colour) => canvasOf([colour], 1));
    const alphabet: Alphabet = {
        width: art.tileSize / (tile.frames[0]?.[0]?.length ?? 1),
        height: 1,
        image: (letter) => images[colourOf(art, letter)] ?? canvasOf([0], 1),
    };
    const showing = (tileName: string, index: number) => (): void => {
        [name, frame] = [tileName, index];
        present(art);
    };
    const entries = art.tiles.map((it) => {
        const look = [drawRows(it.frames[0] ?? [], alphabet), make("span", {}, it.name)];
        return choice(it.name, it === tile, showing(it.name, 0), ...look);
    });
    refill(byId("tile-list", HTMLElement), entries);
    const frames = tile.frames.map((rows, index) =>
        choice(`Frame ${index + 1}`, index === frame, showing(tile.name, index), drawRows(rows, alphabet)),
    );
    refill(byId("frames", HTMLElement), frames);
    addFrame.disabled = tile.fixed !== null || tile.frames.length >= art.mostFrames;
    removeFrame.disabled = tile.fixed !== null || tile.frames.length === 1;

    const rows = tile.frames[frame] ?? [];
    const repeated = [...rows, ...rows, ...rows].map((row) => row.repeat(3));
    drawRows(repeated, alphabet, byId("tile-preview", HTMLCanvasElement));
    easel.show(tile, rows, alphabet);

    // The pencil must not bring another tile's own colour here.
    const own = [...tile.frames.flat().join("")].find((letter) => isOwn(art, letter));
    const usable = art.ownColours.includes(colourOf(art, easel.letter)) ? easel.letter : undefined;
    const fallback = (art.ownColours.find((colour) => colour !== 0) ?? 0).toString(16);
    offerColours(isOwn(art, easel.letter) ? (own ?? usable ?? fallback) : easel.letter);
}

function offerColours(chosen: string): void {
    if (!shown) return;
    const { art } = shown;
    easel.letter = chosen;
    const swatch = (letter: string): HTMLElement => {
        const label = letter === BACKGROUND ? "background" : (facts.colours[colourOf(art, letter)] ?? "");
        const button = choice(label.replace("_", " "), letter === chosen.toLowerCase(), () => picked(letter));
        button.style.background = cssColour(colourOf(art, letter));
        return button;
    };
    const digits = (colours: number[]): string[] => colours.map((colour) => colour.toString(16));
    refill(byId("common-colours", HTMLElement), [BACKGROUND, ...digits(art.sharedColours)].map(swatch));
    refill(byId("own-colours", HTMLElement), digits(art.ownColours).map(swatch));
}

/** Taking another colour as the tile's own recolours what it has in the old one. */
function picked(chosen: string): void {
    offerColours(chosen);
    const art = shown?.art;
    if (!art || !isOwn(art, chosen)) return;
    const recolour = (row: string): string => row.replaceAll(/./g, (letter) => (isOwn(art, letter) ? chosen : letter));
    redraw((frames) => frames.map((rows) => rows.map(recolour)));
}

function redraw(change: (frames: Rows[]) => Rows[]): void {
    if (!shown || shown.tile.fixed) return;
    const { tile } = shown;
    const frames = change(tile.frames);
    if (JSON.stringify(frames) === JSON.stringify(tile.frames)) return;
    tile.frames = frames;
    present(shown.art);
    easel.write((api) => api.redrawTile(tile.name, frames));
}

addFrame.onclick = () =>
    redraw((frames) => {
        const copy = frames[frame] ?? [];
        return frames.toSpliced(++frame, 0, copy);
    });
removeFrame.onclick = () => redraw((frames) => frames.toSpliced(frame, 1));

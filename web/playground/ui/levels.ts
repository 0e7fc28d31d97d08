// The level editor.

import { byId, make } from "../../shared/dom.ts";
import type { Art, Rows } from "./answers.ts";
import { Easel } from "./easel.ts";
import { playLevel } from "./stage.ts";
import { choice, mapAlphabet, refill, sampleCanvas } from "./widgets.ts";
import { workspace } from "./workspace.ts";

const list = byId("level-list", HTMLSelectElement);
const width = byId("level-width", HTMLInputElement);
const height = byId("level-height", HTMLInputElement);
let art: Art | undefined;
let level = 0;
let rows: Rows = [];

const easel = new Easel("levels", { present, drawn, picked });

function present(latest: Art): void {
    art = latest;
    level = Math.max(0, Math.min(level, art.maps.length - 1));
    list.replaceChildren(...art.maps.map((map, index) => new Option(`${index + 1}  ${map.name}`)));
    list.selectedIndex = level;
    const isKnown = art.letters.some(({ letter }) => letter === easel.letter);
    picked(isKnown ? easel.letter : (art.letters.find(({ letter }) => letter !== latest.empty)?.letter ?? art.empty));

    const map = art.maps[level];
    byId("levels-canvas", HTMLElement).hidden = !map;
    rows = map?.frames[0] ?? [];
    Object.assign(width, { valueAsNumber: [...(rows[0] ?? "")].length, disabled: map?.fixed !== null });
    Object.assign(height, { valueAsNumber: rows.length, disabled: map?.fixed !== null });
    if (map) easel.show(map, rows, mapAlphabet(art.letters, art.tileSize));
}

function drawn(latest: Rows): void {
    const index = level;
    rows = latest;
    easel.write((api) => api.redrawMap(index, latest));
}

function picked(chosen: string): void {
    easel.letter = chosen;
    const brushes = (art?.letters ?? []).map((sample) => {
        const look = [sampleCanvas(sample, art?.tileSize ?? 0), make("span", {}, sample.name)];
        return choice(sample.name, sample.letter === chosen, () => picked(sample.letter), ...look);
    });
    refill(byId("level-brushes", HTMLElement), brushes);
}

width.onchange = height.onchange = () => {
    if (!width.reportValidity() || !height.reportValidity()) return;
    const row = (y: number): string => {
        const old = [...(rows[y] ?? "")];
        return Array.from({ length: width.valueAsNumber }, (_, x) => old[x] ?? art?.empty).join("");
    };
    drawn(Array.from({ length: height.valueAsNumber }, (_, y) => row(y)));
};

list.onchange = () => {
    level = list.selectedIndex;
    easel.refresh();
};

byId("new-level", HTMLElement).onclick = () => {
    level = Infinity;
    easel.write((api) => api.newLevel());
};

byId("play-level", HTMLElement).onclick = () => playLevel(list.selectedIndex);

workspace.listen((change) => {
    if (change === "opened") level = 0;
});

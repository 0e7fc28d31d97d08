// The types of what the crate in ../src answers. Offsets count UTF-16 units, and lines count from 1.

import type { Keymap } from "../../shared/controls.ts";
import type { Palette } from "../../shared/screen.ts";

export interface Facts {
    palette: Palette;
    colours: string[];
    games: { name: string; firstLine: string }[];
    /** The size of the largest file that the compiler reads. */
    mostBytes: number;
}

export interface Place {
    path: string;
    from: number;
    to: number;
    line: number;
}

export interface Edit {
    place: Place;
    text: string;
}

export interface Problem {
    place: Place;
    isError: boolean;
    message: string;
    hint: string | null;
}

export interface Completion {
    word: string;
    kind: string;
}

export interface Hover {
    code: string | null;
    notes: string[];
}

/** A cell as it looks. Without a tile it has no pixels. */
export interface Sample {
    name: string;
    letter: string;
    pixels: number[] | null;
}

/** Rows of letters. */
export type Rows = string[];

export interface Drawing {
    name: string;
    frames: Rows[];
    place: Place;
    /** Why it cannot be drawn on. */
    fixed: string | null;
}

export interface Art {
    tileSize: number;
    background: number;
    sharedColours: number[];
    /** A tile may have one of these. */
    ownColours: number[];
    mostFrames: number;
    tiles: Drawing[];
    maps: Drawing[];
    letters: Sample[];
    empty: string;
}

export interface Outline {
    keymap: Keymap;
    levels: string[];
    brushes: Sample[];
    tileSize: number;
}

export type Position = [x: number, y: number];
export type Box = [left: number, top: number, width: number, height: number];

export interface Status {
    border: number;
    state: string[];
    variables: [name: string, value: string][];
    cell: string[];
    isPaused: boolean;
    level: number;
    brush: number;
    /** Of the cell under the pointer, and of the one that is asked about. */
    boxes: [Box | null, Box | null];
    fault: string | null;
}

export interface Line {
    file: string;
    line: number;
}

export interface Test extends Line {
    name: string;
    pictures: [arrow: string, rows: Rows][];
}

export interface Failure {
    report: string;
    actual: Rows;
}

export interface Profile {
    ticks: number;
    cycles: number;
    cycles_per_tick: { mean: number; max: number };
    budget: { tick: number };
    runtime: { cycles: number; bytes: number };
    rules: (Line & { source: string; cycles: number; firings: number; bytes: number })[];
    never_asleep: (Line & { cell: string })[];
}

// A thread with the compiler in it. What a game's author should read is thrown as a string.

import { expose } from "comlink";
import type { Move } from "../../shared/controls.ts";
import { Project, Session, Tests, decode, facts, initSync } from "../built/wasm.js";
import type * as answers from "./answers.ts";
import { type Content, type Files, type Game, bytesOf } from "./workspace.ts";

const TEXT_ENDINGS = /\.(rules|bd|sok|xsb|rle|tmx|md|txt|moves|lurd)$/i;
/** The frames of one request are cut short after this, so that a slow game is slow and not stuck. */
const MOST_MS_AT_ONCE = 40;

let project: Project;
let session: Session | undefined;
let tests: Tests | undefined;

function parse<Answer>(json: string | undefined): Answer | undefined {
    return json === undefined ? undefined : JSON.parse(json);
}

function contentOf(path: string, bytes: Uint8Array): Content {
    return (TEXT_ENDINGS.test(path) ? decode(bytes)?.replaceAll(/\r\n?/g, "\n") : undefined) ?? bytes;
}

function takeFiles(from: Project): Files {
    const files = new Map(from.paths().map((path) => [path, contentOf(path, from.content(path))]));
    from.free();
    return files;
}

const api = {
    start: (module: WebAssembly.Module): void => void initSync({ module }),
    facts: (): answers.Facts => JSON.parse(facts()),
    contentOf,
    bundled(name: string): Files | undefined {
        const found = Project.bundled(name);
        return found && takeFiles(found);
    },
    open(game: Game): void {
        project?.free();
        project = new Project(game.name);
        for (const [path, content] of game.files) project.add(path, bytesOf(content));
    },

    problems: (): answers.Problem[] => JSON.parse(project.problems()),
    complete: (path: string, offset: number): answers.Completion[] => JSON.parse(project.complete(path, offset)),
    hover: (path: string, offset: number) => parse<answers.Hover>(project.hover(path, offset)),
    definition: (path: string, offset: number) => parse<answers.Place>(project.definition(path, offset)),
    formatted: (path: string) => project.formatted(path),

    art: () => parse<answers.Art>(project.art()),
    redrawTile: (name: string, frames: answers.Rows[]) =>
        parse<answers.Edit>(project.redraw(name, 0, JSON.stringify(frames))),
    redrawMap: (level: number, rows: answers.Rows) =>
        parse<answers.Edit>(project.redraw(undefined, level, JSON.stringify([rows]))),
    tileFrom: (name: string, file: string, at: number[]) =>
        parse<answers.Edit>(project.tile_from(name, file, Uint32Array.from(at))),
    newLevel: () => parse<answers.Edit>(project.new_level()),
    withLevels: (path: string, bytes: Uint8Array): Files => takeFiles(project.with_levels(path, bytes)),

    output(ending: string, firstLevel: number) {
        const output = project.output(ending, firstLevel);
        const { bytes, held, levels } = output;
        output.free();
        return { bytes, held, levels };
    },
    prepareTests(): answers.Test[] {
        const prepared = new Tests(project);
        tests?.free();
        tests = prepared;
        return JSON.parse(project.tests());
    },
    runTest: (index: number) => parse<answers.Failure>(tests?.run(index)),
    profile: (level: number, ticks: number): answers.Profile => JSON.parse(project.profile(level, ticks)),

    /** Plays the files as they are now: in the running world, or from the title or the first level. */
    play(from: "now" | "title" | "level"): answers.Outline {
        if (session && from === "now") {
            session.reload(project);
        } else {
            session?.free();
            session = undefined;
            session = new Session(project, 1 + Math.random() * 99_999, from === "title");
        }
        return JSON.parse(session.outline());
    },
    command: (name: string, index: number) => session?.command(name, index),
    point: (at: answers.Position | undefined, isPainting: boolean) => session?.point(at?.[0], at?.[1], isPainting),
    pointed: () => parse<answers.Position>(session?.pointed()),
    hold: (moves: Move[]) => session?.hold(moves.join(" ")),
    why: ([x, y]: answers.Position, move: Move) => session?.why(x, y, move),
    advance(frames: number, rate: number | undefined, marked: answers.Position | undefined) {
        if (!session) return undefined;
        const sounds: Int16Array[] = [];
        const deadline = performance.now() + MOST_MS_AT_ONCE;
        do sounds.push(session.frame(rate));
        while (sounds.length < frames && performance.now() < deadline);
        const pixels = session.picture();
        const status: answers.Status = JSON.parse(session.status(marked?.[0], marked?.[1]));
        return { sounds, pixels, status };
    },
};

export type Api = typeof api;
expose(api);

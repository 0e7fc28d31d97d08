// Keeps the user's games in the browser. Each edit is written at once, and other tabs follow it.
//
// An example or a link gets a place of its own at its first edit, so opening one overwrites nothing.

import { fromBase64, toBase64 } from "../../shared/base64.ts";
import { byId } from "../../shared/dom.ts";
import { complain, tell } from "./notices.ts";
import { type Content, type Game, workspace } from "./workspace.ts";

const PREFIX = "rockfall:game:";

interface Stored {
    name: string;
    time: number;
    files: [path: string, content: string | { base64: string }][];
}

export interface Kept {
    id: string;
    name: string;
    time: number;
}

/** Where the open game is kept, and what this tab last saw there. */
let home: { id: string; seen: string } | undefined;
let isUnsaved = false;
const encoded = new WeakMap<Uint8Array, string>();

function read(id: string): { game: Game; time: number; seen: string } | undefined {
    try {
        const seen = localStorage.getItem(PREFIX + id) ?? "";
        const { name, time, files }: Stored = JSON.parse(seen);
        const content = (it: Stored["files"][0][1]): Content => (typeof it === "string" ? it : fromBase64(it.base64));
        return { game: { name, files: new Map(files.map(([path, it]) => [path, content(it)])) }, time, seen };
    } catch {
        return undefined;
    }
}

function serialise({ name, files }: Game): string {
    const stored: Stored = { name, time: Date.now(), files: [] };
    for (const [path, content] of files) {
        if (typeof content === "string") {
            stored.files.push([path, content]);
        } else {
            const base64 = encoded.get(content) ?? toBase64(content);
            encoded.set(content, base64);
            stored.files.push([path, { base64 }]);
        }
    }
    return JSON.stringify(stored);
}

function showState(words: string): void {
    byId("kept", HTMLElement).textContent = words;
}

export function keep(): void {
    try {
        const there = home && localStorage.getItem(PREFIX + home.id);
        if (there && there !== home?.seen) {
            home = undefined;
            tell("Another tab changed this game at the same moment, so this one is now a copy.");
        }
        const next = { id: home?.id ?? Math.random().toString(36).slice(2), seen: serialise(workspace) };
        localStorage.setItem(PREFIX + next.id, next.seen);
        if (!home) history.replaceState(null, "", `#mine=${next.id}`);
        [home, isUnsaved] = [next, false];
        showState("Saved in this browser");
    } catch {
        if (!isUnsaved) complain("The browser cannot store this game. Download it as a zip, or delete other games.");
        isUnsaved = true;
        showState("Not saved");
    }
}

/** Opens a game that is not yet the user's own, unless that would lose work. `address` leads to it again. */
export function visit(game: Game, address: string): boolean {
    if (isUnsaved && !confirm("The open game could not be saved. Leave it all the same?")) return false;
    [home, isUnsaved] = [undefined, false];
    history.replaceState(null, "", address);
    showState("");
    workspace.replace(game, "opened");
    return true;
}

/** Says whether there is such a game. */
export function reopen(id: string): boolean {
    const found = read(id);
    if (found && visit(found.game, `#mine=${id}`)) {
        home = { id, seen: found.seen };
        showState("Saved in this browser");
    }
    return found !== undefined;
}

/** The newest first. */
export function keptGames(): Kept[] {
    let keys: string[];
    try {
        keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    } catch {
        return [];
    }
    const games = keys.flatMap((key) => {
        const id = key.slice(PREFIX.length);
        const found = read(id);
        return found ? [{ id, name: found.game.name, time: found.time }] : [];
    });
    return games.toSorted((a, b) => b.time - a.time);
}

export function discard(id: string): void {
    localStorage.removeItem(PREFIX + id);
    if (id === home?.id) showState("");
}

workspace.listen((change) => {
    if (change === "edited") keep();
});

addEventListener("storage", ({ key }) => {
    const found = home && key === PREFIX + home.id && !isUnsaved ? read(home.id) : undefined;
    if (!home || !found) return;
    home.seen = found.seen;
    workspace.replace(found.game, "followed");
});

addEventListener("beforeunload", (event) => {
    if (isUnsaved) event.preventDefault();
});

// A game as a zip of its folder, and as a link that holds that zip.

import { unzipSync, zipSync } from "fflate";
import { fromBase64, toBase64 } from "../../shared/base64.ts";
import { facts, tools } from "./engine.ts";
import { type Content, type Files, type Game, ROOT, bytesOf } from "./workspace.ts";

export function zip({ name, files }: Game): Uint8Array {
    const entries = [...files].map(([path, content]) => [`${name}/${path}`, bytesOf(content)] as const);
    // With a fixed date, a game always has the same link.
    return zipSync(Object.fromEntries(entries), { level: 9, mtime: new Date(2000, 0) });
}

/** The game is the topmost folder with a `game.rules`. If that is the zip itself, it has the zip's name. */
export async function unzip(bytes: Uint8Array, name: string): Promise<Game> {
    let size = 0;
    let entries: [string, Uint8Array][];
    try {
        const filter = (file: { originalSize: number }): boolean => (size += file.originalSize) <= facts.mostBytes;
        entries = Object.entries(unzipSync(bytes, { filter }));
    } catch {
        throw `${name} is damaged or cut short.`;
    }
    if (size > facts.mostBytes) throw `${name} holds more than the limit of ${facts.mostBytes >> 20} MB.`;

    // Folders, hidden files and ways up are no part of a game.
    const isWanted = (path: string): boolean => path.split("/").every((part) => /^(?!\.|__MACOSX$)./.test(part));
    entries = entries.map(([path, content]) => [path.replaceAll("\\", "/").replace(/^\.\//, "").normalize(), content]);
    entries = entries.filter(([path]) => isWanted(path));
    const roots = entries.map(([path]) => path).filter((path) => path.split("/").at(-1) === ROOT);
    const root = roots.toSorted((a, b) => a.split("/").length - b.split("/").length)[0];
    if (root === undefined) throw `${name} holds no ${ROOT}.`;

    const folder = root.slice(0, -ROOT.length);
    const inside = entries.filter(([path]) => path.startsWith(folder));
    const read = async ([path, content]: [string, Uint8Array]) =>
        [path.slice(folder.length), await tools.ask<Content>((api) => api.contentOf(path, content))] as const;
    const files: Files = new Map(await Promise.all(inside.map(read)));
    return { name: folder.split("/").at(-2) ?? name.replace(/\.zip$/i, ""), files };
}

export function linkTo(game: Game): string {
    const packed = toBase64(zip(game)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return new URL(`#game=${packed}`, location.href).href;
}

export function fromLink(packed: string): Promise<Game> {
    let bytes: Uint8Array;
    try {
        bytes = fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/"));
    } catch {
        throw "The link is damaged or cut short.";
    }
    return unzip(bytes, "The link");
}

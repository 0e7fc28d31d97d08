// The browser's storage stands in for the disk. Each game's name has a disk of its own.

import { fromBase64, toBase64 } from "../shared/base64.ts";
import type { Machine } from "./built/wasm.js";

type Disk = [name: string, base64: string][];

const key = (game: string): string => `rockfall:disk:${game}`;

export function insertDisk(machine: Machine, game: string): void {
    try {
        const disk: Disk = JSON.parse(localStorage.getItem(key(game)) ?? "[]");
        for (const [name, content] of disk) machine.set_file(name, fromBase64(content));
    } catch {
        // Storage that is forbidden or damaged is an empty disk.
    }
}

/** Stores the disk if the game has changed it. Says whether all is well. */
export function keepDisk(machine: Machine, game: string): boolean {
    const disk: Disk | undefined = machine.take_change()?.map((name) => [name, toBase64(machine.file(name))]);
    try {
        if (disk) localStorage.setItem(key(game), JSON.stringify(disk));
        return true;
    } catch {
        return false;
    }
}

// The game that is open: its name and files, and who wants to know when they change.

export type Content = string | Uint8Array;
export type Files = Map<string, Content>;

export interface Game {
    name: string;
    files: Files;
}

/** Another game has been opened; this one has been edited here; or it has been edited in another tab. */
export type Change = "opened" | "edited" | "followed";

export const ROOT = "game.rules";

export function bytesOf(content: Content): Uint8Array {
    return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

/** A name that every system allows for a file, and that a rule can quote. */
export function plainName(name: string): string {
    return name.replaceAll(/[\p{Cc}/\\:*?"<>|]/gu, "-").replaceAll(/^[. ]+|[. ]+$/g, "") || "game";
}

class Workspace implements Game {
    name = "";
    files: Files = new Map();
    /** Counts changes, so that an answer about older files can be told. */
    version = 0;
    readonly #listeners: ((change: Change) => void)[] = [];

    listen(listener: (change: Change) => void): void {
        this.#listeners.push(listener);
    }

    replace(game: Game, change: Change): void {
        this.name = plainName(game.name);
        this.files = new Map(game.files);
        this.version++;
        for (const listener of this.#listeners) listener(change);
    }

    /** With no content, removes the file. */
    write(path: string, content: Content | undefined): void {
        const files = new Map(this.files);
        if (content === undefined) files.delete(path);
        else files.set(path, content);
        this.replace({ name: this.name, files }, "edited");
    }

    /** Adds lines to the end of the first file. */
    append(lines: string): void {
        const text = this.files.get(ROOT);
        if (typeof text === "string") this.write(ROOT, `${text.trimEnd()}\n\n${lines}\n`);
    }
}

export const workspace = new Workspace();

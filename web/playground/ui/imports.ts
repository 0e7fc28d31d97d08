// Files that are dropped on the page, or chosen. A zip or a file of levels makes a new game; the rest join this one.

import { byId } from "../../shared/dom.ts";
import { unzip } from "./archive.ts";
import { showFile } from "./editor.ts";
import { facts, tools } from "./engine.ts";
import { complain, tell } from "./notices.ts";
import { keep, visit } from "./shelf.ts";
import { showPanel } from "./tabs.ts";
import { type Content, type Game, plainName, workspace } from "./workspace.ts";

const LEVELS = /\.(bd|gds|sok|xsb|rle|tmx)$/i;

function adopt(game: Game): boolean {
    const isOpen = visit(game, "#");
    if (isOpen) keep();
    return isOpen;
}

async function join(name: string, bytes: Uint8Array): Promise<void> {
    // A file that the game has is being brought up to date, in whichever folder it lies.
    const namesakes = [...workspace.files.keys()].filter((path) => path.endsWith(`/${name}`));
    const path = !workspace.files.has(name) && namesakes.length === 1 ? (namesakes[0] ?? name) : name;
    const content = await tools.ask<Content>((api) => api.contentOf(path, bytes));
    const before = { name: workspace.name, files: workspace.files };
    workspace.write(path, content);

    showPanel("rules");
    showFile(path);
    tell(`${before.files.has(path) ? "Replaced" : "Added"} ${path}.`, {
        label: "Undo",
        act: () => workspace.replace(before, "edited"),
    });
}

async function take(file: File): Promise<void> {
    const name = plainName(file.name.normalize());
    if (file.size > facts.mostBytes) throw `${name} is larger than the limit of ${facts.mostBytes >> 20} MB.`;
    const buffer = await file.arrayBuffer().catch(() => {
        throw `${name} cannot be read. To open a folder, make a zip of it.`;
    });
    const bytes = new Uint8Array(buffer);
    if (/\.zip$/i.test(name)) {
        adopt(await unzip(bytes, name));
    } else if (LEVELS.test(name) && !workspace.files.has(name)) {
        const files = await tools.ask((api) => api.withLevels(name, bytes));
        if (adopt({ name: name.replace(LEVELS, ""), files }))
            tell(`Made a new game of ${name}. Download has it for a C64.`);
    } else {
        await join(name, bytes);
    }
}

async function takeAll(files: File[]): Promise<void> {
    for (const file of files) await take(file).catch(complain);
}

const chooser = byId("chooser", HTMLInputElement);
byId("import", HTMLElement).onclick = () => chooser.click();
chooser.onchange = () => {
    void takeAll([...(chooser.files ?? [])]);
    chooser.value = "";
};

// These come before the text editor's own, which would paste a dropped file.
for (const kind of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        byId("drop-zone", HTMLElement).hidden = kind !== "dragover";
        if (kind === "drop") void takeAll([...event.dataTransfer.files]);
    };
    addEventListener(kind, handle, { capture: true });
}

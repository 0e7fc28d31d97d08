// Around the text editor: the list of files, the list of problems, and the view of a file that is not text.

import { byId, make } from "../../shared/dom.ts";
import type { Problem } from "./answers.ts";
import { assetView } from "./asset.ts";
import { goTo, markProblems, onShow, showFile, shownFile } from "./editor.ts";
import { soon, tools } from "./engine.ts";
import { tell } from "./notices.ts";
import { choice, refill } from "./widgets.ts";
import { ROOT, plainName, workspace } from "./workspace.ts";

const PAUSE_IN_TYPING_MS = 250;
const MOST_PROBLEMS = 100;

let faulty = new Set<string>();
let viewed: Uint8Array | undefined;

function listFiles(): void {
    const rank = (path: string): string => `${path === ROOT ? 0 : path.split("/").length} ${path}`;
    const paths = [...workspace.files.keys()].toSorted((a, b) => rank(a).localeCompare(rank(b)));
    const entries = paths.map((path) => {
        const name = path.lastIndexOf("/") + 1;
        const folder = make("span", { className: "faint" }, path.slice(0, name));
        const entry = choice(path, path === shownFile(), () => showFile(path), folder, path.slice(name));
        entry.classList.toggle("faulty", faulty.has(path));
        return entry;
    });
    refill(byId("files", HTMLElement), entries);

    const [path, content] = [shownFile(), workspace.files.get(shownFile())];
    const bytes = typeof content === "string" ? undefined : content;
    byId("text", HTMLElement).hidden = bytes !== undefined;
    byId("binary", HTMLElement).hidden = bytes === undefined;
    byId("delete-file", HTMLButtonElement).disabled = path === ROOT;
    byId("format", HTMLButtonElement).disabled = !path.endsWith(".rules");
    if (bytes && bytes !== viewed) byId("binary", HTMLElement).replaceChildren(...assetView(path, bytes));
    viewed = bytes;
}

function listProblems(problems: Problem[]): void {
    const entries = problems
        .slice(0, MOST_PROBLEMS)
        .map(({ place, isError, message, hint }) =>
            make(
                "button",
                { className: isError ? "error" : "warning", onclick: () => goTo(place) },
                make("b", {}, isError ? "Error" : "Warning"),
                make("span", {}, message, make("span", { className: "faint" }, hint ? ` — ${hint}` : "")),
                make("span", { className: "faint where" }, `${place.path}:${place.line}`),
            ),
        );
    const list = byId("problems", HTMLElement);
    list.replaceChildren(...(entries.length > 0 ? entries : [make("p", {}, "No problems. It fits in a C64.")]));
    faulty = new Set(problems.filter(({ isError }) => isError).map(({ place }) => place.path));
    byId("rules-tab", HTMLElement).classList.toggle("faulty", faulty.size > 0);
    listFiles();
}

const check = soon(PAUSE_IN_TYPING_MS, async () => {
    const version = workspace.version;
    const problems = await tools.ask((api) => api.problems());
    if (version !== workspace.version) return;
    markProblems(problems);
    listProblems(problems);
    byId("problems", HTMLElement).ariaBusy = "false";
});

workspace.listen(() => {
    byId("problems", HTMLElement).ariaBusy = "true";
    listFiles();
    check();
});
onShow(listFiles);

byId("new-file", HTMLElement).onclick = () => {
    const name = prompt("The name of the new file", "more.rules")?.trim();
    if (!name) return;
    const plain = name.split("/").map(plainName).join("/");
    const path = plain.includes(".") ? plain : `${plain}.rules`;
    if (!workspace.files.has(path)) {
        workspace.write(path, "");
        if (path.endsWith(".rules")) workspace.append(`include "${path}"`);
    }
    goTo({ file: path, line: 1 });
};

byId("delete-file", HTMLElement).onclick = () => {
    const [path, content] = [shownFile(), workspace.files.get(shownFile())];
    workspace.write(path, undefined);
    tell(`Deleted ${path}.`, { label: "Undo", act: () => workspace.write(path, content) });
};

byId("format", HTMLElement).onclick = async () => {
    const [path, version] = [shownFile(), workspace.version];
    const text = await tools.ask((api) => api.formatted(path));
    if (text === undefined) tell("Mend the file's syntax errors first.");
    else if (version === workspace.version && text !== workspace.files.get(path)) workspace.write(path, text);
};

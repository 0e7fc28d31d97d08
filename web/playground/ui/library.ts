// Chooses the game to open: by the page's address, or in a dialog.

import { byId, make } from "../../shared/dom.ts";
import { fromLink } from "./archive.ts";
import { goTo } from "./editor.ts";
import { type Example, FIRST_GAME, SHELVES } from "./examples.ts";
import { complain } from "./notices.ts";
import { type Kept, discard, keptGames, reopen, visit } from "./shelf.ts";
import { powerOn } from "./stage.ts";
import { ROOT, workspace } from "./workspace.ts";

const dialog = byId("library", HTMLDialogElement);

async function openExample(name: string): Promise<void> {
    const example = SHELVES.flatMap(([, examples]) => examples).find((it) => it.name === name);
    if (!example) throw `There is no example called ${name}.`;
    const files = await example.files();
    if (visit({ name, files }, `#example=${name}`) && example.line) goTo({ file: ROOT, line: example.line(files) });
}

/** Opens what the address names. Failing that, a page that has no game yet opens the user's last, or the first. */
export async function followAddress(): Promise<void> {
    const [, kind, value = ""] = /^#(\w+)=(.*)/.exec(location.hash) ?? [];
    try {
        if (kind === "example") await openExample(value);
        if (kind === "game" && visit(await fromLink(value), location.hash)) powerOn();
        if (kind === "mine" && !reopen(value))
            throw "That game is kept in another browser. Its Share button makes a link.";
    } catch (fault) {
        complain(fault);
    }
    if (workspace.files.size === 0 && !reopen(keptGames()[0]?.id ?? "")) await openExample(FIRST_GAME);
}

function card(title: string, about: string, open: () => unknown): HTMLElement {
    const onclick = (): void => {
        dialog.close();
        open();
    };
    return make(
        "li",
        {},
        make("button", { className: "card", onclick }, make("b", {}, title), make("span", {}, about)),
    );
}

function keptCard({ id, name, time }: Kept): HTMLElement {
    const when = new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const entry = card(name, when, () => reopen(id));
    const onclick = (): void => {
        if (!confirm(`Delete ${name} for good?`)) return;
        discard(id);
        entry.remove();
    };
    entry.append(make("button", { className: "discard", ariaLabel: `Delete ${name}`, onclick }, "Delete"));
    return entry;
}

byId("open", HTMLElement).onclick = () => {
    const exampleCard = (it: Example): HTMLElement => card(it.title, it.about, () => openExample(it.name));
    const shelves = [
        ["Yours", keptGames().map(keptCard)] as const,
        ...SHELVES.map(([heading, examples]) => [heading, examples.map(exampleCard)] as const),
    ];
    const filled = shelves.filter(([, cards]) => cards.length > 0);
    byId("shelves", HTMLElement).replaceChildren(
        ...filled.flatMap(([heading, cards]) => [make("h3", {}, heading), make("ul", {}, ...cards)]),
    );
    dialog.showModal();
};

addEventListener("hashchange", followAddress);

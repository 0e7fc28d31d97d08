// Downloads, and the link that holds a game.

import { byId, make } from "../../shared/dom.ts";
import { linkTo, zip } from "./archive.ts";
import { Engine } from "./engine.ts";
import { complain, tell } from "./notices.ts";
import { workspace } from "./workspace.ts";

const engine = new Engine();
const menu = byId("downloads", HTMLElement);

function save(name: string, bytes: Uint8Array): void {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A set of levels that is too large for one program comes in parts. */
async function download(ending: string, first: number): Promise<void> {
    const game = workspace.name;
    tell("Building…", { label: "Stop", act: () => engine.stop() });
    const { bytes, held, levels } = await engine.ask((api) => api.output(ending, first));
    const last = first + held;
    const name = `${game}${held < levels ? `-${first + 1}-${last}` : ""}.${ending.split(".").at(-1)}`;
    save(name, bytes);
    const size = `${name} has ${bytes.length.toLocaleString("en")} bytes.`;
    const part =
        held < levels ? ` Not all ${levels} levels fit in a C64 at once, so it has ${first + 1} to ${last}.` : "";
    const act = (): void => void download(ending, last).catch(complain);
    tell(size + part, last < levels ? { label: `Download from level ${last + 1}`, act } : undefined);
}

for (const button of menu.querySelectorAll("button")) {
    button.onclick = () => {
        menu.hidePopover();
        if (button.value === "zip") save(`${workspace.name}.zip`, zip(workspace));
        else download(button.value, 0).catch(complain);
    };
}

const link = byId("link", HTMLInputElement);
byId("share", HTMLElement).onclick = () => {
    link.value = linkTo(workspace);
    byId("link-size", HTMLElement).textContent = `It has ${link.value.length.toLocaleString("en")} characters.`;
    byId("sharing", HTMLDialogElement).showModal();
    link.select();
};
byId("copy-link", HTMLElement).onclick = async () => {
    let words = "Copied.";
    try {
        await navigator.clipboard.writeText(link.value);
    } catch {
        link.select();
        words = "The browser does not let this page copy. The link is selected for you to.";
    }
    byId("link-size", HTMLElement).textContent = words;
};

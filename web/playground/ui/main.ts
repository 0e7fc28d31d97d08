// Starts the playground. Each panel's module attaches itself to the page and to the workspace.

import { byId } from "../../shared/dom.ts";
import { facts } from "./engine.ts";
import { followAddress } from "./library.ts";
import { complain } from "./notices.ts";
import { cssColour } from "./widgets.ts";
import { workspace } from "./workspace.ts";
import "./exports.ts";
import "./files.ts";
import "./guide.ts";
import "./imports.ts";
import "./levels.ts";
import "./profile.ts";
import "./tests.ts";
import "./tiles.ts";

const THEME = "rockfall:theme";
const root = document.documentElement;

addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
});

const name = byId("name", HTMLInputElement);
name.onchange = () => workspace.replace({ name: name.value, files: workspace.files }, "edited");
workspace.listen((change) => {
    name.value = workspace.name;
    document.title = `${workspace.name} · Rockfall`;
    // An offer to undo would write into the wrong game, or take later edits back with it.
    if (change !== "followed") byId("notices", HTMLElement).querySelector(".offer")?.remove();
});

// The text editor shows a tile's digits on their colours.
const pixelStyles = new CSSStyleSheet();
for (const [colour, [, green]] of facts.palette.entries()) {
    const ink = green > 110 ? "#000a" : "#fffa";
    pixelStyles.insertRule(`.pixel${colour.toString(16)} { background: ${cssColour(colour)}; color: ${ink} }`);
}
document.adoptedStyleSheets.push(pixelStyles);

byId("theme", HTMLElement).onclick = () => {
    const shown = root.dataset["theme"] || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.dataset["theme"] = shown === "dark" ? "light" : "dark";
    try {
        localStorage.setItem(THEME, root.dataset["theme"]);
    } catch {
        // The choice then lasts as long as the page.
    }
};
try {
    root.dataset["theme"] = localStorage.getItem(THEME) ?? "";
} catch {
    // The system's own choice holds.
}

document.body.ariaBusy = "false";
await followAddress();

// The panels beside the game, of which one shows.

import { byId } from "../../shared/dom.ts";

const PANELS = ["rules", "levels", "tiles", "tests", "profile", "guide"] as const;
export type Panel = (typeof PANELS)[number];

const listeners: ((panel: Panel) => void)[] = [];
let shown: Panel = "rules";

export function shownPanel(): Panel {
    return shown;
}

export function onPanel(listener: (panel: Panel) => void): void {
    listeners.push(listener);
}

export function showPanel(panel: Panel): void {
    shown = panel;
    for (const name of PANELS) {
        const isShown = name === panel;
        Object.assign(byId(`${name}-tab`, HTMLElement), { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
        byId(name, HTMLElement).hidden = !isShown;
    }
    for (const listener of listeners) listener(panel);
}

for (const [index, panel] of PANELS.entries()) {
    const tab = byId(`${panel}-tab`, HTMLElement);
    tab.onclick = () => showPanel(panel);
    tab.onkeydown = ({ key }) => {
        if (key !== "ArrowLeft" && key !== "ArrowRight") return;
        const next = PANELS.at((index + (key === "ArrowLeft" ? -1 : 1)) % PANELS.length) ?? panel;
        showPanel(next);
        byId(`${next}-tab`, HTMLElement).focus();
    };
}
showPanel(shown);

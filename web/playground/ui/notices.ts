// Short messages over the page.

import { byId, make } from "../../shared/dom.ts";

const SHOWN_MS = 6000;

/** What a question fails with when its engine is stopped. Nothing is said of that. */
export const STOPPED = Symbol("stopped");

interface Offer {
    label: string;
    act: () => void;
}

function show(content: HTMLElement, offer?: Offer): HTMLElement {
    const notice = make("div", { className: "notice" }, content);
    const button = (label: string, act?: () => void): HTMLElement => {
        const onclick = (): void => {
            notice.remove();
            act?.();
        };
        return make("button", { onclick }, label);
    };
    if (offer) notice.append(button(offer.label, offer.act));
    notice.classList.toggle("offer", offer !== undefined);
    notice.append(button("Close"));
    byId("notices", HTMLElement).replaceChildren(notice);
    return notice;
}

/** One with an offer stays until it is closed or replaced. */
export function tell(words: string, offer?: Offer): void {
    const notice = show(make("p", {}, words), offer);
    if (!offer) setTimeout(() => notice.remove(), SHOWN_MS);
}

export function wordsOf(fault: unknown): string {
    return typeof fault === "string" ? fault : `This is a fault of Rockfall, not of the game: ${String(fault)}`;
}

export function complain(fault: unknown): void {
    if (fault !== STOPPED) show(make("pre", {}, wordsOf(fault))).classList.add("fault");
}

// Completion, hover and go-to-definition in the text editor. The crate `ide` gives the answers.

import { type CompletionContext, type CompletionResult, autocompletion } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView, type Tooltip, activateHover, hoverTooltip, keymap } from "@codemirror/view";
import { make } from "../../shared/dom.ts";
import type { Place } from "./answers.ts";
import { tools } from "./engine.ts";

export function assistance(path: string, goTo: (place: Place) => void): Extension {
    async function complete(context: CompletionContext): Promise<CompletionResult | null> {
        const word = context.matchBefore(/\w+/);
        const isProse = /^(remark|quoted|picture|pixel)/.test(syntaxTree(context.state).resolve(context.pos, -1).name);
        if (!context.explicit && (!word || isProse)) return null;
        const found = await tools.ask((api) => api.complete(path, context.pos));
        const options = found.map(({ word: label, kind }) => ({ label, detail: kind === "keyword" ? "" : kind }));
        return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
    }

    async function hover(view: EditorView, offset: number): Promise<Tooltip | null> {
        const found = await tools.ask((api) => api.hover(path, offset));
        if (!found) return null;
        const dom = make("div", { className: "hover" }, ...found.notes.map((note) => make("p", {}, note)));
        if (found.code) dom.prepend(make("code", {}, found.code));
        const { from, to } = view.state.wordAt(offset) ?? { from: offset, to: offset };
        return { pos: from, end: to, above: true, create: () => ({ dom }) };
    }

    function goToDefinition(offset: number): boolean {
        void tools.ask((api) => api.definition(path, offset)).then((place) => place && goTo(place));
        return true;
    }

    function hoverAtCursor(view: EditorView): boolean {
        activateHover(view, view.state.selection.main.head, 1, { until: (change) => change.selection !== undefined });
        return true;
    }

    return [
        autocompletion({ override: [complete], icons: false }),
        hoverTooltip(hover, { hideOnChange: true }),
        keymap.of([
            { key: "F12", run: (view) => goToDefinition(view.state.selection.main.head) },
            { key: "F1", run: hoverAtCursor },
        ]),
        EditorView.domEventHandlers({
            mousedown: (event, view) =>
                (event.ctrlKey || event.metaKey) && goToDefinition(view.posAtCoords(event, false)),
        }),
    ];
}

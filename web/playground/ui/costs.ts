// The margin that shows each line's cycles a tick.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { GutterMarker, gutter } from "@codemirror/view";
import { make } from "../../shared/dom.ts";

/** By line: its cycles a tick, and those as a share of the costliest line's. */
export type Costs = Map<number, { cycles: number; heat: number }>;

export const setCosts = StateEffect.define<Costs>();

const costs = StateField.define<Costs>({
    create: () => new Map(),
    update: (old, change) =>
        change.effects.find((effect) => effect.is(setCosts))?.value ?? (change.docChanged ? new Map() : old),
});

class Cost extends GutterMarker {
    readonly #cycles: number;
    readonly #heat: number;

    constructor(cycles: number, heat: number) {
        super();
        [this.#cycles, this.#heat] = [cycles, heat];
    }

    override toDOM(): Node {
        const figure = make("div", { className: "heat", title: "6502 cycles a tick" });
        figure.textContent = Math.round(this.#cycles).toLocaleString("en");
        figure.style.setProperty("--heat", String(this.#heat));
        return figure;
    }
}

export const costMargin: Extension = [
    costs,
    gutter({
        class: "costs",
        lineMarker(view, line) {
            const cost = view.state.field(costs).get(view.state.doc.lineAt(line.from).number);
            return cost ? new Cost(cost.cycles, cost.heat) : null;
        },
        lineMarkerChange: (update) => update.startState.field(costs) !== update.state.field(costs),
    }),
];

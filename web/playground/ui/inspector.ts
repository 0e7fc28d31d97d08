// Looks into the running world: its variables, the cell under the pointer, painting, and why a rule fires.

import { byId, make } from "../../shared/dom.ts";
import type { Outline, Position, Status } from "./answers.ts";
import { type Question, soon } from "./engine.ts";
import { ARROWS, choice, clamp, frame, linked, refill, sampleCanvas, spotOf } from "./widgets.ts";

const MODES = ["Play", "Paint", "Why"] as const;
type Mode = (typeof MODES)[number];
type Order = <Answer>(question: Question<Answer>) => Promise<Answer | undefined>;

const HELP: Record<Mode, string> = {
    Play: "Click the picture, then play with the arrows or W A S D, and space.",
    Paint: "Paint into the running world, with the mouse or with the arrows and Enter. A right click picks a brush.",
    Why: "Choose a cell, with the mouse or with the arrows and Enter, to see what its next tick will do.",
};

export class Inspector {
    /** The cell whose story is told. */
    asked: Position | undefined;
    readonly #canvas: HTMLCanvasElement;
    readonly #order: Order;
    readonly #stick = byId("why-stick", HTMLSelectElement);
    #mode: Mode = "Play";
    #outline: Outline | undefined;
    #brush = -1;
    #pointer: Position | undefined;
    #story = "";
    readonly #explain = soon(0, () => this.#tell());

    constructor(canvas: HTMLCanvasElement, order: Order) {
        [this.#canvas, this.#order] = [canvas, order];
        canvas.oncontextmenu = (event) => event.preventDefault();
        canvas.onpointerdown = (event) => {
            this.#point(spotOf(event, canvas, canvas.width, canvas.height), false);
            if (event.button === 2) void order((api) => api.command("pick", 0));
            else this.#press();
        };
        canvas.onpointermove = canvas.onpointerup = (event) =>
            this.#point(spotOf(event, canvas, canvas.width, canvas.height), event.buttons === 1);
        canvas.onpointerleave = () => this.#point(undefined, false);
        canvas.addEventListener("keydown", (event) => this.#key(event));
        this.#stick.onchange = this.#explain;
        this.reset();
    }

    reset(): void {
        this.#setMode("Play");
    }

    adopt(outline: Outline): void {
        [this.#outline, this.#brush] = [outline, -1];
    }

    show(status: Status): void {
        for (const [index, id] of ["pointed", "asked"].entries()) {
            const [mark, box] = [byId(id, HTMLElement), status.boxes[index]];
            mark.hidden = !box;
            frame(mark, box ?? [], this.#canvas.width, this.#canvas.height);
        }
        byId("state", HTMLElement).replaceChildren(...status.state.map((words) => make("span", {}, words)));
        const variable = ([name, value]: [string, string]): HTMLElement =>
            make("div", {}, make("dt", {}, name), make("dd", {}, value));
        byId("variables", HTMLElement).replaceChildren(...status.variables.map(variable));
        byId("cell", HTMLElement).textContent = status.boxes[0] ? status.cell.join("\n") : "";
        if (status.brush !== this.#brush) this.#offerBrushes(status.brush);
        this.#explain();
    }

    #setMode(mode: Mode): void {
        [this.#mode, this.asked] = [mode, undefined];
        const modes = MODES.map((name) => choice(name, name === mode, () => this.#setMode(name), name));
        refill(byId("modes", HTMLElement), modes);
        byId("stage", HTMLElement).dataset["mode"] = mode;
        byId("mode-help", HTMLElement).textContent = HELP[mode];
        this.#explain();
    }

    #offerBrushes(chosen: number): void {
        this.#brush = chosen;
        const brushes = (this.#outline?.brushes ?? []).map((sample, index) => {
            const take = (): void => void this.#order((api) => api.command("brush", index));
            return choice(sample.name, index === chosen, take, sampleCanvas(sample, this.#outline?.tileSize ?? 0));
        });
        refill(byId("brushes", HTMLElement), brushes);
    }

    #point(pixel: Position | undefined, isDown: boolean): void {
        this.#pointer = pixel;
        void this.#order((api) => api.point(pixel, isDown && this.#mode === "Paint"));
    }

    #press(): void {
        this.#point(this.#pointer, true);
        if (this.#mode === "Why") void this.#order((api) => api.pointed()).then((cell) => (this.asked = cell));
    }

    #key(event: KeyboardEvent): void {
        const step = ARROWS.get(event.key);
        if (this.#mode === "Play" || (!step && event.key !== "Enter")) return;
        event.preventDefault();
        const { width, height } = this.#canvas;
        const [x, y] = this.#pointer ?? [width / 2, height / 2];
        const [across = 0, down = 0] = (step ?? []).map((sign) => sign * (this.#outline?.tileSize ?? 0));
        this.#point([clamp(x + across, width - 1), clamp(y + down, height - 1)], false);
        if (step) return;
        this.#press();
        this.#point(this.#pointer, false);
    }

    async #tell(): Promise<void> {
        const cell = this.asked;
        const story = (cell && (await this.#order((api) => api.why(cell, this.#stick.value)))) ?? "";
        if (story !== this.#story) byId("story", HTMLElement).replaceChildren(...linked(story));
        this.#story = story;
    }
}

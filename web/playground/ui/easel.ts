// What the editors of levels and tiles share: a grid of letters to draw on, and the way back into the source.

import { byId, make } from "../../shared/dom.ts";
import type { Art, Drawing, Edit, Position, Rows } from "./answers.ts";
import { apply, goTo, travel } from "./editor.ts";
import { type Question, soon, tools } from "./engine.ts";
import { complain } from "./notices.ts";
import { type Panel, onPanel, shownPanel } from "./tabs.ts";
import { ARROWS, type Alphabet, choice, clamp, drawRows, frame, refill, spotOf } from "./widgets.ts";
import { workspace } from "./workspace.ts";

const TOOLS = ["Pencil", "Fill", "Pick"] as const;

let writes = Promise.resolve();
let unwritten = 0;

/** Makes an edit, once those before it have been made. */
export function write(question: Question<Edit | undefined>): Promise<void> {
    const run = async (): Promise<void> => {
        const version = workspace.version;
        const edit = await tools.ask(question);
        if (edit && version === workspace.version) apply(edit);
    };
    unwritten++;
    writes = writes
        .then(run)
        .catch(complain)
        .finally(() => unwritten--);
    return writes;
}

/** Tells the easel of a panel what to show, and is told what is done there. */
export interface Subject {
    /** Calls `Easel.show`. */
    present: (art: Art) => void;
    drawn: (rows: Rows) => void;
    picked: (letter: string) => void;
}

export class Easel {
    /** What the pencil draws. */
    letter = "";
    /** Has the subject present the source again, as it now is. */
    readonly refresh: () => void;
    readonly #subject: Subject;
    readonly #canvas: HTMLCanvasElement;
    readonly #cursor = make("div", { className: "cursor" });
    readonly #caption: HTMLElement;
    #shown: { drawing: Drawing; alphabet: Alphabet } | undefined;
    #cells: string[][] = [];
    #at: Position = [0, 0];
    #tool: (typeof TOOLS)[number] = "Pencil";
    /** The rows as they were when the stroke began, while there is one. */
    #before: string | undefined;

    constructor(name: Panel, subject: Subject) {
        const panel = byId(name, HTMLElement);
        this.#subject = subject;
        this.#canvas = byId(`${name}-canvas`, HTMLCanvasElement);
        this.#canvas.after(this.#cursor);
        this.#caption = byId(`${name}-caption`, HTMLElement);
        this.refresh = soon(0, async () => {
            if (shownPanel() !== name) return;
            const version = workspace.version;
            const art = await tools.ask((api) => api.art());
            // What is on the easel may be ahead of the source. Then this is done again, once that has caught up.
            if (version !== workspace.version || unwritten > 0 || this.#before !== undefined) return;
            panel.classList.toggle("unchecked", !art);
            if (art) subject.present(art);
        });
        workspace.listen(this.refresh);
        onPanel(this.refresh);
        this.#furnish(panel, byId(`${name}-tools`, HTMLElement));
        this.#listen();
    }

    show(drawing: Drawing, rows: Rows, alphabet: Alphabet): void {
        this.#shown = { drawing, alphabet };
        this.#cells = rows.map((row) => [...row]);
        this.#render();
        const [columns, lines] = this.#size();
        const aspect = this.#canvas.width / this.#canvas.height;
        this.#canvas.parentElement?.style.setProperty("--aspect", String(aspect));
        this.#canvas.parentElement?.style.setProperty("--columns", String(columns));
        this.#canvas.parentElement?.style.setProperty("--rows", String(lines));
        this.#moveTo(this.#at);
    }

    /** Makes an edit, and then shows the source again even if the edit came to nothing. */
    write(question: Question<Edit | undefined>): void {
        void write(question).then(this.refresh);
    }

    #furnish(panel: HTMLElement, bar: HTMLElement): void {
        const toolbox = make("div", { className: "segments", role: "group", ariaLabel: "Tool" });
        const choose = (tool: (typeof TOOLS)[number]): void => {
            this.#tool = tool;
            refill(
                toolbox,
                TOOLS.map((name) => choice(name, name === tool, () => choose(name), name)),
            );
        };
        choose(this.#tool);
        const go = (way: "undo" | "redo"): void => {
            void writes.then(() => this.#shown && travel(way, this.#shown.drawing.place.path));
        };
        bar.append(
            toolbox,
            make("button", { onclick: () => go("undo") }, "Undo"),
            make("button", { onclick: () => go("redo") }, "Redo"),
            make("button", { onclick: () => this.#shown && goTo(this.#shown.drawing.place) }, "Source"),
        );
        panel.addEventListener("keydown", (event) => {
            const key = event.key.toLowerCase();
            if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
            event.preventDefault();
            go(key === "y" || event.shiftKey ? "redo" : "undo");
        });
    }

    #listen(): void {
        const canvas = this.#canvas;
        canvas.oncontextmenu = (event) => event.preventDefault();
        canvas.onpointerdown = (event) => {
            canvas.setPointerCapture(event.pointerId);
            this.#moveTo(spotOf(event, canvas, ...this.#size()));
            this.#press(event.button === 2 ? "Pick" : this.#tool);
        };
        canvas.onpointermove = (event) => this.#moveTo(spotOf(event, canvas, ...this.#size()));
        canvas.onpointerup = canvas.onpointercancel = canvas.onblur = () => this.#release();
        canvas.onkeydown = (event) => {
            const step = ARROWS.get(event.key);
            if (step) this.#moveTo([this.#at[0] + step[0], this.#at[1] + step[1]]);
            else if (event.key === " " || event.key === "Enter") this.#press(this.#tool);
            else return;
            event.preventDefault();
            this.#cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
        };
        canvas.onkeyup = ({ key }) => (key === " " || key === "Enter") && this.#release();
    }

    #size(): Position {
        return [this.#cells[0]?.length ?? 1, this.#cells.length || 1];
    }

    #rows(): Rows {
        return this.#cells.map((row) => row.join(""));
    }

    #render(): void {
        if (this.#shown) drawRows(this.#rows(), this.#shown.alphabet, this.#canvas);
    }

    #moveTo([toX, toY]: Position): void {
        const [[fromX, fromY], [columns, rows]] = [this.#at, this.#size()];
        const [x, y] = (this.#at = [clamp(toX, columns - 1), clamp(toY, rows - 1)]);
        frame(this.#cursor, [x, y, 1, 1], columns, rows);
        this.#caption.textContent = this.#shown?.drawing.fixed ?? `${x},${y}`;
        if (this.#before === undefined || this.#tool !== "Pencil") return;
        // A quick stroke reports few of the cells that it crosses.
        const steps = Math.max(Math.abs(x - fromX), Math.abs(y - fromY));
        for (let step = 1; step <= steps; step++) {
            this.#set(
                Math.round(fromX + ((x - fromX) * step) / steps),
                Math.round(fromY + ((y - fromY) * step) / steps),
            );
        }
    }

    #set(x: number, y: number): void {
        const [row, alphabet] = [this.#cells[y], this.#shown?.alphabet];
        if (!row || !alphabet) return;
        row[x] = this.letter;
        const { width, height, image } = alphabet;
        this.#canvas.getContext("2d")?.drawImage(image(this.letter), x * width, y * height, width, height);
    }

    #press(tool: (typeof TOOLS)[number]): void {
        const old = this.#cells[this.#at[1]]?.[this.#at[0]];
        if (old === undefined) return;
        if (tool === "Pick") return this.#subject.picked(old);
        if (this.#shown?.drawing.fixed) return;
        this.#before ??= this.#rows().join("\n");
        const waiting = old === this.letter ? [] : [this.#at];
        for (const [x, y] of waiting) {
            if (this.#cells[y]?.[x] !== old) continue;
            this.#set(x, y);
            if (tool === "Fill") waiting.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
        }
    }

    #release(): void {
        const before = this.#before;
        this.#before = undefined;
        if (before === undefined) return;
        if (before === this.#rows().join("\n")) this.refresh();
        else this.#subject.drawn(this.#rows());
    }
}

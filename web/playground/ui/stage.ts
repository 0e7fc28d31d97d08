// The running game. It lives in a worker, which is asked for one picture at a time.

import { Controls } from "../../shared/controls.ts";
import { byId } from "../../shared/dom.ts";
import { show, toImage } from "../../shared/screen.ts";
import { Sound } from "../../shared/sound.ts";
import { touchControls } from "../../shared/touch.ts";
import type { Outline, Status } from "./answers.ts";
import { Engine, type Question, facts, soon } from "./engine.ts";
import { Inspector } from "./inspector.ts";
import { STOPPED, wordsOf } from "./notices.ts";
import { cssColour, linked } from "./widgets.ts";
import { workspace } from "./workspace.ts";

const FRAME_MS = 20;
const MOST_FRAMES_AT_ONCE = 5;
const PAUSE_IN_TYPING_MS = 80;
/** A game that is this long over a picture can be stopped. */
const PATIENCE_MS = 1500;

const engine = new Engine();
const canvas = byId("screen", HTMLCanvasElement);
const busy = byId("busy", HTMLElement);
const levels = byId("playing", HTMLSelectElement);
// The inspector has the first claim on keys.
const inspector = new Inspector(canvas, order);
const controls = new Controls(canvas);
const sound = new Sound();

let isRunning = false;
/** Where the next version of the files begins to play. */
let next: "now" | "title" | "level" = "level";
let lastStatus = "";

function showFault(words: string): void {
    const fault = byId("game-fault", HTMLElement);
    fault.hidden = words === "";
    fault.replaceChildren(...linked(words));
}

/** A fault of the files leaves the game running. Any other has ended its worker. */
function failed(fault: unknown): undefined {
    if (typeof fault !== "string") isRunning = false;
    busy.hidden = true;
    showFault(fault === STOPPED ? "Stopped. An edit or Power on starts the game again." : wordsOf(fault));
}

/** Asks the game something, if it is running. */
function order<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    return isRunning ? engine.ask(question).catch(failed) : Promise.resolve(undefined);
}

/** The button that stops the game shows from when an answer is late, until one is not. */
async function patiently<Answer>(question: Question<Answer>): Promise<Answer | undefined> {
    const start = performance.now();
    const timer = setTimeout(() => (busy.hidden = false), PATIENCE_MS);
    const answer = await engine.ask(question).catch(failed);
    clearTimeout(timer);
    if (performance.now() - start < PATIENCE_MS) busy.hidden = true;
    return answer;
}

function adopt(outline: Outline): void {
    if (JSON.stringify(controls.keymap) !== JSON.stringify(outline.keymap)) {
        controls.keymap = outline.keymap;
        byId("touch", HTMLElement).replaceChildren(...touchControls(controls));
    }
    levels.replaceChildren(...outline.levels.map((name, index) => new Option(`${index + 1}  ${name}`)));
    inspector.adopt(outline);
    lastStatus = "";
}

async function load(): Promise<void> {
    const from = next;
    next = "now";
    const outline = await patiently((api) => api.play(from));
    byId("stale", HTMLElement).hidden = outline !== undefined || !isRunning || from !== "now";
    if (outline) {
        showFault("");
        adopt(outline);
        isRunning = true;
    } else if (from !== "now") {
        isRunning = false;
        canvas.getContext("2d")?.clearRect(0, 0, canvas.width, canvas.height);
    }
}

const loadSoon = soon(PAUSE_IN_TYPING_MS, load);

function showStatus(status: Status): void {
    const text = JSON.stringify(status);
    if (text === lastStatus) return;
    lastStatus = text;
    if (status.fault) showFault(status.fault);
    byId("bezel", HTMLElement).style.background = cssColour(status.border);
    byId("pause", HTMLElement).ariaPressed = String(status.isPaused);
    if (!levels.matches(":focus")) levels.selectedIndex = status.level;
    inspector.show(status);
}

async function loop(): Promise<never> {
    for (let played = 0; ;) {
        const now = await new Promise(requestAnimationFrame);
        played = Math.max(played, now - MOST_FRAMES_AT_ONCE * FRAME_MS);
        const frames = Math.floor((now - played) / FRAME_MS);
        played += frames * FRAME_MS;
        if (frames === 0 || !isRunning) continue;

        const moves = controls.sample();
        // Sound takes a build after each edit, so the game is heard only while it is being played.
        const rate = !sound.isMuted && byId("stage", HTMLElement).matches(":focus-within") ? sound.rate : undefined;
        void order((api) => api.hold(moves));
        const answer = await patiently((api) => api.advance(frames, rate, inspector.asked));
        if (!answer) continue;
        for (const samples of answer.sounds) sound.play(samples);
        show(canvas, toImage(answer.pixels, canvas.width, facts.palette));
        showStatus(answer.status);
    }
}

export function playLevel(level: number): void {
    void order((api) => api.command("level", level));
    canvas.focus();
}

export function levelInPlay(): number {
    return Math.max(0, levels.selectedIndex);
}

/** Switches the game off and on. */
export function powerOn(): void {
    if (!busy.hidden) engine.stop();
    next = "title";
    loadSoon();
    canvas.focus({ preventScroll: true });
}

workspace.listen((change) => {
    if (!busy.hidden) engine.stop();
    if (change === "opened") {
        next = "level";
        inspector.reset();
    }
    loadSoon();
});

for (const button of document.querySelectorAll<HTMLButtonElement>("button[data-command]")) {
    button.onclick = () => order((api) => api.command(button.dataset["command"] ?? "", 0));
    canvas.addEventListener("keydown", (event) => {
        const isPlain = !event.defaultPrevented && !event.ctrlKey && !event.metaKey;
        if (isPlain && button.ariaKeyShortcuts?.split(" ").includes(event.key.toUpperCase())) button.click();
    });
}
levels.onchange = () => order((api) => api.command("level", levels.selectedIndex));
byId("power", HTMLElement).onclick = powerOn;
byId("stop", HTMLElement).onclick = () => engine.stop();
byId("sound", HTMLElement).onclick = () => {
    sound.isMuted = !sound.isMuted;
    byId("sound", HTMLElement).ariaPressed = String(!sound.isMuted);
};
byId("touch", HTMLElement).addEventListener("pointerdown", () => canvas.focus({ preventScroll: true }));
for (const gesture of ["keydown", "pointerup"])
    byId("stage", HTMLElement).addEventListener(gesture, () => sound.wake());
void loop();

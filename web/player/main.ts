// The page of an exported game: runs its C64 program on the emulator, at the pace of a PAL machine.

import { fromBase64 } from "../shared/base64.ts";
import { Controls, type Keymap, type Move } from "../shared/controls.ts";
import { byId, make } from "../shared/dom.ts";
import { type Palette, show, toImage } from "../shared/screen.ts";
import { Sound } from "../shared/sound.ts";
import { touchControls } from "../shared/touch.ts";
import init, { Machine } from "./built/wasm.js";
import { insertDisk, keepDisk } from "./disk.ts";

/** The emulator, in base 64. The build puts it here. */
declare const WASM: string;

/** What `rockfall::page::html` writes into the page. */
interface Game {
    name: string;
    prg: string;
    start: number;
    palette: Palette;
    controls: Keymap;
    /** The switches of a C64 that each move closes. */
    wiring: Record<Move, number[]>;
}

/** After a longer gap, as in a hidden tab, the lost time is given up. */
const MOST_FRAMES_AT_ONCE = 6;

const game: Game = JSON.parse(byId("game", HTMLScriptElement).text);
const canvas = byId("screen", HTMLCanvasElement);
const controls = new Controls(canvas);
const sound = new Sound();

function complain(words: string): void {
    Object.assign(byId("fault", HTMLElement), { hidden: false, textContent: words });
}

function furnish(): void {
    controls.keymap = game.controls;
    byId("name", HTMLElement).textContent = game.name;
    byId("touch", HTMLElement).append(...touchControls(controls));

    const help: [keys: string, what: string, place: string, move: Move][] = [
        ["Arrows", "move", "ArrowUp", "u"],
        ["Space", "fire", "Space", "F"],
        ["L , . / ;", "player 2", "KeyL", "./u"],
        ["Esc", "give up", "Escape", "k"],
    ];
    for (const [keys, what, place, move] of help) {
        if (game.controls.places[place] === move) byId("help", HTMLElement).append(make("kbd", {}, keys), what);
    }

    const mute = byId("sound", HTMLButtonElement);
    mute.onclick = () => {
        sound.isMuted = !sound.isMuted;
        mute.ariaPressed = String(!sound.isMuted);
    };
    const full = byId("full", HTMLButtonElement);
    full.hidden = !document.fullscreenEnabled;
    full.onclick = () =>
        document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

    addEventListener("click", () => canvas.focus());
    for (const gesture of ["keydown", "pointerup"]) addEventListener(gesture, () => sound.wake());
    canvas.focus();
}

function run(machine: Machine): void {
    const frameMs = Machine.frame_ms();
    let played = performance.now();
    let isListening = false;
    insertDisk(machine, game.name);

    function playFrame(): void {
        if (!isListening && sound.rate !== undefined) {
            machine.listen(sound.rate);
            isListening = true;
        }
        machine.run_frame(Uint8Array.from(controls.sample().flatMap((move) => game.wiring[move] ?? [])));
        sound.play(machine.take_samples());
    }

    function catchUp(now: number): void {
        played = Math.max(played, now - MOST_FRAMES_AT_ONCE * frameMs);
        const frames = Math.floor((now - played) / frameMs);
        try {
            for (let frame = 0; frame < frames; frame++, played += frameMs) playFrame();
        } catch (fault) {
            return complain(`The game has stopped: ${String(fault)}`);
        }
        if (!keepDisk(machine, game.name)) complain("The browser stores nothing for this page, so saves end with it.");
        const pixels = frames > 0 ? machine.picture() : undefined;
        if (pixels) show(canvas, toImage(pixels, Machine.width(), game.palette));
        requestAnimationFrame(catchUp);
    }
    requestAnimationFrame(catchUp);
}

furnish();
init({ module_or_path: fromBase64(WASM) }).then(
    () => run(new Machine(fromBase64(game.prg), game.start, Math.random() * 2 ** 32)),
    (fault: unknown) => complain(`The game cannot start: ${String(fault)}`),
);

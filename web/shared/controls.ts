// Keyboard, gamepads and fingers in; the moves that are held out.

/** One control, as a file of moves writes it: `u`, `F`, `./l` or `[Z]`. */
export type Move = string;

/** What a game's controls are, as `rockfall::page` gives it. */
export interface Keymap {
    labels: Record<string, Move>;
    places: Record<string, Move>;
    buttons: { label: string; move: Move }[];
    players: number;
}

/** How far a stick must lean to count. */
const LEAN = 0.4;
/** In the standard layout of a gamepad. */
const PAD_BUTTONS = new Map([
    [0, "F"],
    [1, "F"],
    [12, "u"],
    [13, "d"],
    [14, "l"],
    [15, "r"],
]);
const PAD_EXTRAS = new Map([
    [8, "Give up"],
    [9, "Pause"],
]);

/** The directions of a stick that leans by so much, from -1 to 1. */
export function leaning(x: number, y: number): Move[] {
    // A diagonal must be meant: most games would take a slight one for its horizontal part.
    const least = Math.max(LEAN, 0.6 * Math.abs(x), 0.6 * Math.abs(y));
    const ways = { l: -x, r: x, u: -y, d: y };
    return Object.entries(ways).flatMap(([move, lean]) => (lean >= least ? [move] : []));
}

export class Controls {
    keymap: Keymap = { labels: {}, places: {}, buttons: [], players: 1 };
    /** By the key or the finger that holds them. */
    readonly #held = new Map<string, Move[]>();
    /** What has been pressed since the last sample, and what had been before it. */
    #taps: [Move[], Move[]] = [[], []];

    /** Takes the game's keys while an element has the focus. */
    constructor(target: HTMLElement) {
        target.addEventListener("keydown", (event) => {
            const move = this.keymap.labels[event.key.toUpperCase()] ?? this.keymap.places[event.code];
            const isShortcut = event.metaKey || (event.ctrlKey && event.key !== "Control");
            if (move === undefined || isShortcut || event.defaultPrevented) return;
            event.preventDefault();
            this.hold(event.code, [move]);
        });
        target.addEventListener("keyup", (event) => this.hold(event.code, []));
        target.addEventListener("blur", () => this.#held.clear());
    }

    hold(holder: string, moves: Move[]): void {
        const before = this.#held.get(holder) ?? [];
        this.#taps[0].push(...moves.filter((move) => !before.includes(move)));
        this.#held.set(holder, moves);
    }

    /** What is down. The shortest tap lasts two samples, since a C64 may be reading its keys as a frame ends. */
    sample(): Move[] {
        const moves = new Set([...this.#taps, ...this.#held.values(), this.#gamepads()].flat());
        this.#taps = [[], this.#taps[0]];
        return [...moves];
    }

    #gamepads(): Move[] {
        // A page that is not served securely has no gamepads, and a frame may be forbidden them.
        let pads: Gamepad[];
        try {
            pads = navigator.getGamepads().filter((pad) => pad !== null);
        } catch {
            return [];
        }
        return pads.flatMap((pad, index) => {
            const pressed = (buttons: Map<number, string>): string[] =>
                [...buttons].flatMap(([button, name]) => (pad.buttons[button]?.pressed ? [name] : []));
            const stick = [...leaning(pad.axes[0] ?? 0, pad.axes[1] ?? 0), ...pressed(PAD_BUTTONS)];
            const extras = this.keymap.buttons.filter(({ label }) => pressed(PAD_EXTRAS).includes(label));
            const player = index % this.keymap.players === 0 ? "" : "./";
            return [...stick.map((move) => player + move), ...extras.map(({ move }) => move)];
        });
    }
}

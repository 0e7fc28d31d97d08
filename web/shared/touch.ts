// The controls of a touch screen: a stick, a fire button, and a button for each other key of the game.

import { type Controls, type Move, leaning } from "./controls.ts";
import { make } from "./dom.ts";

export function touchControls(controls: Controls): HTMLElement[] {
    /** Holds some moves for as long as a finger that came down on the element stays down. */
    function work(element: HTMLElement, moves: (event: PointerEvent) => Move[]): HTMLElement {
        const hold = (event: PointerEvent, held: Move[]): void => {
            controls.hold(`finger ${event.pointerId}`, held);
            element.dataset["held"] = held.join("");
        };
        element.onpointerdown = (event) => {
            event.preventDefault();
            element.setPointerCapture(event.pointerId);
            hold(event, moves(event));
        };
        element.onpointermove = (event) => {
            if (element.hasPointerCapture(event.pointerId)) hold(event, moves(event));
        };
        element.onpointerup = element.onpointercancel = (event) => hold(event, []);
        element.oncontextmenu = (event) => event.preventDefault();
        return element;
    }

    const stick = work(make("div", { className: "stick", role: "img", ariaLabel: "Joystick" }), (event) => {
        const { left, top, width } = stick.getBoundingClientRect();
        // It leans fully when the finger is two thirds of the way to its rim.
        const lean = (from: number): number => (3 * (from - width / 2)) / width;
        return leaning(lean(event.clientX - left), lean(event.clientY - top));
    });
    const button = (label: string, move: Move, className = ""): HTMLElement =>
        work(make("button", { className, tabIndex: -1 }, label), () => [move]);
    const keys = controls.keymap.buttons.map(({ label, move }) => button(label, move));
    return [stick, make("div", { className: "keys" }, ...keys), button("Fire", "F", "fire")];
}

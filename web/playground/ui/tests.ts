// The game's tests, with their pictures. They run, on the interpreter and on the 6502, while their panel shows.

import { byId, make } from "../../shared/dom.ts";
import type { Failure, Rows, Test } from "./answers.ts";
import { Engine, soon } from "./engine.ts";
import { STOPPED, wordsOf } from "./notices.ts";
import { onPanel, shownPanel } from "./tabs.ts";
import { type Alphabet, drawRows, lineLink, linked, mapAlphabet } from "./widgets.ts";
import { workspace } from "./workspace.ts";

const engine = new Engine();
const summary = byId("test-summary", HTMLElement);
const list = byId("test-list", HTMLElement);
const stop = byId("stop-tests", HTMLButtonElement);
/** The version of the files that the results are for. */
let tested = -1;

function picture(rows: Rows, alphabet: Alphabet): HTMLElement {
    const canvas = drawRows(rows, alphabet);
    canvas.style.width = `${2 * canvas.width}px`;
    return Object.assign(canvas, {
        role: "img",
        ariaLabel: rows.map((row) => `|${row}|`).join(" "),
        title: rows.join("\n"),
    });
}

function card(test: Test, failure: Failure | undefined, alphabet: Alphabet): HTMLElement {
    const head = make(
        "header",
        {},
        make("b", {}, failure ? "Fails" : "Passes"),
        make("h3", {}, test.name),
        lineLink(test),
    );
    const strip = make("div", { className: "strip" });
    for (const [index, [arrow, rows]] of test.pictures.entries()) {
        if (index > 0) strip.append(make("code", {}, arrow.replace(/^-?(.*?)->$/, "$1 →") || "then"));
        strip.append(picture(rows, alphabet));
    }
    if (failure?.actual.length)
        strip.append(make("code", { className: "got" }, "but got"), picture(failure.actual, alphabet));
    const report = failure ? [make("pre", {}, ...linked(failure.report))] : [];
    return make("li", { className: failure ? "failed" : "passed" }, head, strip, ...report);
}

async function runAll(): Promise<void> {
    const tests = await engine.ask((api) => api.prepareTests());
    const art = await engine.ask((api) => api.art());
    const alphabet = mapAlphabet(art?.letters ?? [], art?.tileSize ?? 0);
    let failed = 0;
    for (const [index, test] of tests.entries()) {
        summary.textContent = `Running ${index + 1} of ${tests.length}…`;
        const failure = await engine.ask((api) => api.runTest(index));
        // Failures come first.
        list.insertBefore(card(test, failure, alphabet), failure ? list.children.item(failed++) : null);
    }
    summary.textContent = `${tests.length - failed} passed, ${failed} failed`;
}

const run = soon(0, async () => {
    if (shownPanel() !== "tests" || tested === workspace.version) return;
    tested = workspace.version;
    summary.textContent = "Building…";
    list.replaceChildren();
    stop.hidden = false;
    try {
        await runAll();
    } catch (fault) {
        tested = -1;
        summary.textContent = fault === STOPPED ? "Stopped" : "The tests cannot run";
        if (fault !== STOPPED)
            list.append(make("li", { className: "failed" }, make("pre", {}, ...linked(wordsOf(fault)))));
    }
    stop.hidden = true;
});

workspace.listen(() => {
    if (engine.isBusy) engine.stop();
    run();
});
onPanel(run);
stop.onclick = () => engine.stop();

// Where the 6502's cycles go: as a table, and beside the lines of the rules.

import { type Child, byId, make } from "../../shared/dom.ts";
import type { Profile } from "./answers.ts";
import type { Costs } from "./costs.ts";
import { markCosts } from "./editor.ts";
import { Engine, soon } from "./engine.ts";
import { STOPPED, wordsOf } from "./notices.ts";
import { levelInPlay } from "./stage.ts";
import { onPanel, shownPanel } from "./tabs.ts";
import { lineLink, linked } from "./widgets.ts";
import { workspace } from "./workspace.ts";

const TICKS = 200;
const PAUSE_IN_TYPING_MS = 400;

const engine = new Engine();
const report = byId("profile-report", HTMLElement);
const margin = byId("cycles", HTMLElement);
/** The version of the files, and the level, that the report is for. */
let measured = "";

const figure = (value: number): string => Math.round(value).toLocaleString("en");

function byLine({ rules, ticks }: Profile): Map<string, Costs> {
    const files = new Map<string, Costs>();
    for (const { file, line, cycles } of rules) {
        const costs: Costs = files.get(file) ?? new Map();
        files.set(file, costs.set(line, { cycles: (costs.get(line)?.cycles ?? 0) + cycles / ticks, heat: 0 }));
    }
    const all = [...files.values()].flatMap((costs) => [...costs.values()]);
    const most = Math.max(1, ...all.map(({ cycles }) => cycles));
    for (const cost of all) cost.heat = cost.cycles / most;
    return files;
}

function show(profile: Profile, level: number): void {
    const { cycles_per_tick: tick, budget, runtime, ticks } = profile;
    const stat = (value: string, label: string): HTMLElement => make("div", {}, make("b", {}, value), label);
    const row = (cycles: number, firings: string, bytes: number, ...what: Child[]): HTMLElement => {
        const heat = make("div", { className: "heat" }, figure(cycles / ticks));
        heat.style.setProperty("--heat", String(cycles / Math.max(1, profile.cycles)));
        const cells = [[heat], [firings], [figure(bytes)], what];
        return make("tr", {}, ...cells.map((cell) => make("td", {}, ...cell)));
    };
    const rules = profile.rules.map((rule) =>
        row(rule.cycles, figure(rule.firings), rule.bytes, lineLink(rule), make("code", {}, rule.source)),
    );
    const awake = profile.never_asleep.map((it) => make("p", {}, `${it.cell} never sleeps, because of `, lineLink(it)));
    report.replaceChildren(
        make(
            "div",
            { className: "stats" },
            stat(figure(tick.mean), "cycles in the mean tick"),
            stat(figure(tick.max), "in the worst"),
            stat(`${((100 * tick.mean) / budget.tick).toFixed(1)}%`, "of the time between ticks"),
        ),
        make(
            "p",
            { className: "faint" },
            `${ticks} ticks of level ${level + 1} with no moves, on the emulated 6502. Drawing and sound are not counted.`,
        ),
        ...awake,
        make(
            "table",
            {},
            make("tr", {}, ...["Cycles a tick", "Firings", "Bytes", "Rule"].map((head) => make("th", {}, head))),
            row(runtime.cycles, "", runtime.bytes, "Finding and waking cells"),
            ...rules,
        ),
    );
}

const measure = soon(PAUSE_IN_TYPING_MS, async () => {
    const [level, isInMargin] = [levelInPlay(), margin.ariaPressed === "true"];
    const subject = `${workspace.version} ${level}`;
    if (subject === measured || (shownPanel() !== "profile" && !isInMargin)) return;
    report.replaceChildren(make("p", { className: "faint" }, "Measuring…"));
    try {
        const profile = await engine.ask((api) => api.profile(level, TICKS));
        measured = subject;
        show(profile, level);
        if (margin.ariaPressed === "true") markCosts(byLine(profile));
    } catch (fault) {
        if (fault !== STOPPED) report.replaceChildren(make("pre", {}, ...linked(wordsOf(fault))));
    }
});

function showInMargin(isWanted: boolean): void {
    margin.ariaPressed = String(isWanted);
    measured = "";
    markCosts(new Map());
    measure();
}

workspace.listen(() => {
    if (engine.isBusy) engine.stop();
    measure();
});
onPanel((panel) => {
    if (panel === "profile") showInMargin(true);
});
margin.onclick = () => showInMargin(margin.ariaPressed !== "true");
byId("playing", HTMLElement).addEventListener("change", measure);

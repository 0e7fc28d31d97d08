// The text editor. Each file has a state of its own, with its own undo; every edit of a text goes through here.

import { defaultKeymap, history, historyKeymap, isolateHistory, redo, undo } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import {
    EditorView,
    drawSelection,
    highlightActiveLine,
    highlightSpecialChars,
    keymap,
    lineNumbers,
} from "@codemirror/view";
import { byId } from "../../shared/dom.ts";
import type { Edit, Line, Place, Problem } from "./answers.ts";
import { assistance } from "./assist.ts";
import { type Costs, costMargin, setCosts } from "./costs.ts";
import { rulesLanguage } from "./highlight.ts";
import { showPanel } from "./tabs.ts";
import { ROOT, workspace } from "./workspace.ts";

const view = new EditorView({ parent: byId("text", HTMLElement) });
/** Of the files that are not shown. */
const states = new Map<string, EditorState>();
const listeners: (() => void)[] = [];
let shown = ROOT;
let problems: Problem[] = [];
let costs = new Map<string, Costs>();

/**
 * Dictation and some keyboards insert several lines at once. Left to the browser, that can cost a long text
 * the line break where its drawn part begins.
 */
const linesAtOnce = EditorView.domEventHandlers({
    beforeinput({ inputType, data }) {
        if (inputType !== "insertText" || !data?.includes("\n")) return false;
        view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
        return true;
    },
});

function newState(path: string, doc: string): EditorState {
    const save = EditorView.updateListener.of(({ docChanged, state }) => {
        const text = docChanged && state.doc.toString();
        if (text !== false && text !== workspace.files.get(path)) workspace.write(path, text);
    });
    const extensions = [
        [lineNumbers(), costMargin, history(), drawSelection(), highlightSpecialChars()],
        [highlightActiveLine(), highlightSelectionMatches(), bracketMatching(), indentOnInput()],
        path.endsWith(".rules") ? [rulesLanguage, assistance(path, goTo)] : [],
        keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
        EditorView.contentAttributes.of({ "aria-label": path }),
        linesAtOnce,
        save,
    ];
    return EditorState.create({ doc, extensions });
}

/** The smallest one change that turns a text into another, so that the cursor keeps its place. */
function difference(old: string, text: string): { from: number; to: number; insert: string } {
    const most = Math.min(old.length, text.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === text[start]) start++;
    while (start + end < most && old.at(-1 - end) === text.at(-1 - end)) end++;
    return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

/** Brings the shown text up to its file, as a step that can be undone. */
function follow(): void {
    const [old, text] = [view.state.doc.toString(), workspace.files.get(shown)];
    if (typeof text !== "string" || text === old) return;
    view.dispatch({ changes: difference(old, text), annotations: isolateHistory.of("full") });
}

function decorate(): void {
    const here = problems.filter(({ place }) => place.path === shown && place.to <= view.state.doc.length);
    const diagnostics = here.map(({ place: { from, to }, isError, message, hint }) => ({
        from,
        to,
        severity: isError ? ("error" as const) : ("warning" as const),
        message: hint ? `${message}\n${hint}` : message,
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics), { effects: setCosts.of(costs.get(shown) ?? new Map()) });
}

function enter(path: string): void {
    const content = workspace.files.get(path);
    shown = path;
    view.setState(states.get(path) ?? newState(path, typeof content === "string" ? content : ""));
    states.delete(path);
    follow();
    decorate();
    view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
    for (const listener of listeners) listener();
}

export function shownFile(): string {
    return shown;
}

export function onShow(listener: () => void): void {
    listeners.push(listener);
}

export function showFile(path: string): void {
    if (path === shown || !workspace.files.has(path)) return;
    states.set(shown, view.state);
    enter(path);
}

export function goTo(place: Place | Line): void {
    const path = "path" in place ? place.path : place.file;
    showPanel("rules");
    showFile(path);
    if (path !== shown) return;
    const { doc } = view.state;
    const line = doc.line(Math.min(place.line, doc.lines));
    const { from, to } = "path" in place && place.to <= doc.length ? place : { from: line.from, to: line.from };
    view.dispatch({ selection: { anchor: from, head: to }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    view.focus();
}

export function apply({ place, text }: Edit): void {
    showFile(place.path);
    view.dispatch({
        changes: { from: place.from, to: place.to, insert: text },
        selection: { anchor: place.from },
        annotations: isolateHistory.of("full"),
    });
}

export function travel(way: "undo" | "redo", path: string): void {
    showFile(path);
    (way === "undo" ? undo : redo)(view);
}

export function markProblems(found: Problem[]): void {
    problems = found;
    decorate();
}

export function markCosts(found: Map<string, Costs>): void {
    costs = found;
    decorate();
}

workspace.listen((change) => {
    [problems, costs] = [[], new Map()];
    for (const path of states.keys()) {
        if (change === "opened" || typeof workspace.files.get(path) !== "string") states.delete(path);
    }
    if (change === "opened" || !workspace.files.has(shown)) enter(ROOT);
    else follow();
});

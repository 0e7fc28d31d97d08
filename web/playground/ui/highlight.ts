// Colours and indentation for rules. The words come from the grammar that other editors use.

import { StreamLanguage, type StringStream, indentUnit, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag, tagHighlighter } from "@lezer/highlight";
import grammar from "../../../editors/vscode/rules.tmLanguage.json";

/** By the start of the grammar's name for it. Each is a class in editor.css. */
const STYLES = [
    ["comment", "remark"],
    ["string", "quoted"],
    ["constant.character", "quoted"],
    ["storage", "declaring"],
    ["keyword.operator.arrow", "arrow"],
    ["keyword.other.action", "action"],
    ["keyword.operator.rockfall", "sign"],
    ["keyword", "word"],
    ["entity", "element"],
    ["", "value"],
] as const;
const PIXELS = [..."0123456789abcdef"].map((digit) => `pixel${digit}`);
const INDENT = "    ";

const patterns = grammar.patterns.flatMap(({ name, match }) => {
    const style = STYLES.find(([start]) => name?.startsWith(start))?.[1];
    return match && style ? [{ pattern: new RegExp(match, "y"), style }] : [];
});

interface State {
    depth: number;
    /** The word that began the declaration. */
    declaration: string;
    /** Whether the line has had a picture, and whether one is open. */
    hasPicture: boolean;
    isInPicture: boolean;
}

function pictureToken(stream: StringStream, state: State): string {
    if (stream.eat("|")) {
        [state.hasPicture, state.isInPicture] = [true, !state.isInPicture];
        return "sign";
    }
    const pixel = `pixel${stream.next()?.toLowerCase()}`;
    return state.declaration === "tile" && PIXELS.includes(pixel) ? pixel : "picture";
}

function token(stream: StringStream, state: State): string | null {
    if (stream.sol()) state.hasPicture = state.isInPicture = false;
    if (state.isInPicture) return pictureToken(stream, state);
    if (stream.eatSpace()) return null;
    const before = stream.string.slice(0, stream.pos);
    if (stream.peek() === "|" && (state.hasPicture || /(^|[{;])\s*$/.test(before))) return pictureToken(stream, state);
    if (state.hasPicture && stream.match(/^-[^|>]*>/)) return "arrow";
    if (stream.match(/^"[^"]*"?/)) return "quoted";
    if (state.depth === 0 && before.trim() === "") state.declaration = /\w*/.exec(stream.string.trim())?.[0] ?? "";

    for (const { pattern, style } of patterns) {
        pattern.lastIndex = stream.pos;
        if (pattern.test(stream.string)) {
            stream.pos = pattern.lastIndex;
            return style;
        }
    }
    if (stream.eat("{")) state.depth++;
    else if (stream.eat("}")) state.depth = Math.max(0, state.depth - 1);
    else if (!stream.eatWhile(/\w/)) stream.next();
    return null;
}

const tags = [...new Set(STYLES.map(([, style]) => style)), "picture", ...PIXELS].map((style) => ({
    tag: Tag.define(),
    class: style,
}));

export const rulesLanguage: Extension = [
    StreamLanguage.define<State>({
        startState: () => ({ depth: 0, declaration: "", hasPicture: false, isInPicture: false }),
        token,
        indent: (state, after) => INDENT.length * (state.depth - Number(after.startsWith("}"))),
        languageData: { commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/ },
        tokenTable: Object.fromEntries(tags.map((style) => [style.class, style.tag])),
    }),
    syntaxHighlighting(tagHighlighter(tags)),
    indentUnit.of(INDENT),
];

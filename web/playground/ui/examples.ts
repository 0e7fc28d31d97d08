// The games that come with the playground: the bundled ones, the tutorial's steps and the cookbook.

import tutorial from "../../../docs/tutorial.md?raw";
import { facts, tools } from "./engine.ts";
import { type Files, ROOT } from "./workspace.ts";

export const FIRST_GAME = "starter";

export interface Example {
    /** Its name in an address, and as a game. */
    name: string;
    title: string;
    about: string;
    files: () => Promise<Files>;
    /** The line of the first file at which its point begins. */
    line?: (files: Files) => number;
}

const recipes = import.meta.glob<string>("../../../docs/cookbook/*.rules", {
    query: "?raw",
    import: "default",
    eager: true,
});

async function bundled(name: string): Promise<Files> {
    return (await tools.ask((api) => api.bundled(name))) ?? new Map();
}

/** From a first line such as `# Title: what it is.` */
function describe(name: string, firstLine: string): Pick<Example, "name" | "title" | "about"> {
    const [, title, about = ""] = /^#?\s*(?:([^:\n]{1,30}): )?(.*)/.exec(firstLine) ?? [];
    const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
    return { name, title: title ?? capital(name), about: capital(about) };
}

/** Each step adds its blocks to the end of the first game. */
function tutorialSteps(): Example[] {
    let added = "";
    return tutorial.split("\n## ").flatMap((section) => {
        const blocks = [...section.matchAll(/```rules continued\n(.*?)```/gs)]
            .map(([, block]) => `\n${block}`)
            .join("");
        if (blocks === "") return [];
        const text = (added += blocks);
        const [title = "", , opening = ""] = section.split("\n");
        const step: Example = {
            name: `tutorial-${parseInt(title)}`,
            title,
            about: opening.startsWith("```") ? "" : opening.replace(/\. .*/, "."),
            files: () => bundled(FIRST_GAME).then((files) => files.set(ROOT, `${String(files.get(ROOT))}${text}`)),
            line: (files) => String(files.get(ROOT)).slice(0, -blocks.length).split("\n").length + 1,
        };
        return [step];
    });
}

export const SHELVES: [heading: string, examples: Example[]][] = [
    ["Games", facts.games.map(({ name, firstLine }) => ({ ...describe(name, firstLine), files: () => bundled(name) }))],
    ["Tutorial", tutorialSteps()],
    [
        "Cookbook",
        Object.entries(recipes).map(([path, text]) => ({
            ...describe(path.replaceAll(/.*\/|\.rules$/g, ""), text),
            files: () => Promise.resolve(new Map([[ROOT, text]])),
        })),
    ],
];

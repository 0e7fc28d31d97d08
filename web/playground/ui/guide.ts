// The manual, from docs/. It is the only text that the page takes as markup.

import { byId } from "../../shared/dom.ts";
import { onPanel } from "./tabs.ts";

const FOLDER = "../../../docs/";
const FIRST_PAGE = "playground.md";

const pages = import.meta.glob<string>("../../../docs/*.md", { query: "?raw", import: "default" });
const images = import.meta.glob<string>("../../../docs/images/*", { query: "?url", import: "default", eager: true });
const article = byId("guide-page", HTMLElement);
const list = byId("guide-list", HTMLSelectElement);

async function open(page: string, section = ""): Promise<void> {
    const [{ marked }, text] = await Promise.all([import("marked"), pages[FOLDER + page]?.()]);
    const { body } = new DOMParser().parseFromString(await marked(text ?? ""), "text/html");
    for (const image of body.querySelectorAll("img")) image.src = images[FOLDER + image.getAttribute("src")] ?? "";
    for (const link of body.querySelectorAll("a")) {
        const [target = "", part] = link.getAttribute("href")?.split("#") ?? [];
        if (target.startsWith("https:")) {
            link.target = "_blank";
        } else if (target === "" || FOLDER + target in pages) {
            link.onclick = (event) => {
                event.preventDefault();
                void open(target || page, part);
            };
        } else {
            link.replaceWith(...link.childNodes);
        }
    }
    article.replaceChildren(...body.children);
    list.value = page;
    const anchor = (heading: Element): string =>
        heading.textContent
            .toLowerCase()
            .replaceAll(/[^\w -]/g, "")
            .replaceAll(" ", "-");
    const heading = [...article.querySelectorAll<HTMLElement>("h2, h3")].find((it) => anchor(it) === section);
    article.scrollTop = heading?.offsetTop ?? 0;
}

for (const path of Object.keys(pages)) {
    const page = path.slice(FOLDER.length);
    list.append(new Option(page.charAt(0).toUpperCase() + page.slice(1, -".md".length), page));
}
list.onchange = () => open(list.value);
onPanel((panel) => {
    if (panel === "guide" && !article.hasChildNodes()) void open(FIRST_PAGE);
});

// The compiler runs in workers, so that the page never waits for it and can always end it.

import { type Remote, wrap } from "comlink";
import moduleAddress from "../built/wasm_bg.wasm?url";
import { STOPPED, complain } from "./notices.ts";
import type { Api } from "./worker.ts";
import { workspace } from "./workspace.ts";

const module = await WebAssembly.compile(await (await fetch(moduleAddress)).arrayBuffer());

export type Question<Answer> = (api: Remote<Api>) => Promise<Answer>;

export class Engine {
    #thread: { worker: Worker; api: Remote<Api>; version: number } | undefined;
    readonly #waiting = new Set<(reason: unknown) => void>();

    get isBusy(): boolean {
        return this.#waiting.size > 0;
    }

    /** Asks about the files as they are now. Questions are answered in order. */
    async ask<Answer>(question: Question<Answer>): Promise<Answer> {
        const thread = (this.#thread ??= this.#launch());
        if (thread.version !== workspace.version) {
            thread.version = workspace.version;
            void thread.api.open({ name: workspace.name, files: workspace.files });
        }
        const { promise, resolve, reject } = Promise.withResolvers<Answer>();
        this.#waiting.add(reject);
        question(thread.api).then(resolve, reject);
        try {
            return await promise;
        } catch (fault) {
            // After a panic, the module's memory cannot be trusted.
            if (fault instanceof Error) this.stop();
            throw fault;
        } finally {
            this.#waiting.delete(reject);
        }
    }

    /** Ends whatever it is doing. The next question starts it afresh. */
    stop(): void {
        this.#thread?.worker.terminate();
        this.#thread = undefined;
        for (const reject of this.#waiting) reject(STOPPED);
    }

    #launch(): { worker: Worker; api: Remote<Api>; version: number } {
        const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
        const api = wrap<Api>(worker);
        void api.start(module);
        return { worker, api, version: -1 };
    }
}

/** For questions that take a moment at most. */
export const tools = new Engine();
export const facts = await tools.ask((api) => api.facts());

/** Gives a function that has a job done once it has not been called for a while. No two runs overlap. */
export function soon(delayMs: number, job: () => Promise<void>): () => void {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let last = Promise.resolve();
    let isQueued = false;
    function queue(): void {
        if (isQueued) return;
        isQueued = true;
        const run = (): Promise<void> => {
            isQueued = false;
            return job();
        };
        last = last.then(run).catch(complain);
    }
    return () => {
        clearTimeout(timer);
        timer = setTimeout(queue, delayMs);
    };
}

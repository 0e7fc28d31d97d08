// Plays stretches of samples one after another.

/** In seconds: how far ahead of the device sound is begun, and how far it may get before some is dropped. */
const LEAD = 0.06;
const MOST_LEAD = 0.25;

export class Sound {
    isMuted = false;
    #context: AudioContext | undefined;
    /** In samples of the device's clock. */
    #end = 0;

    /** Samples a second, once there is a device to play them. */
    get rate(): number | undefined {
        return this.#context?.sampleRate;
    }

    /** A browser lets a page make sound only after a click or a key, so this is for their handlers. */
    wake(): void {
        this.#context ??= new AudioContext();
        void this.#context.resume();
    }

    play(samples: Int16Array): void {
        const context = this.#context;
        if (this.isMuted || context?.state !== "running" || samples.length === 0) return;
        const rate = context.sampleRate;
        const lead = this.#end / rate - context.currentTime;
        if (lead > MOST_LEAD) return;
        if (lead < 0) this.#end = Math.round((context.currentTime + LEAD) * rate);

        const buffer = context.createBuffer(1, samples.length, rate);
        buffer.getChannelData(0).set(Float32Array.from(samples, (sample) => sample / 0x8000));
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(context.destination);
        source.start(this.#end / rate);
        this.#end += samples.length;
    }
}

/** Red, green and blue, for each of the C64's colours. */
export type Palette = [number, number, number][];

/** Rows of colour numbers as an image. */
export function toImage(pixels: ArrayLike<number>, width: number, palette: Palette): ImageData {
    const image = new ImageData(width, pixels.length / width);
    const colours = new Uint32Array(Uint8Array.from(palette.flatMap((rgb) => [...rgb, 255])).buffer);
    const words = new Uint32Array(image.data.buffer);
    for (let at = 0; at < words.length; at++) words[at] = colours[pixels[at] ?? 0] ?? 0;
    return image;
}

export function show(canvas: HTMLCanvasElement, image: ImageData): void {
    if (canvas.width !== image.width || canvas.height !== image.height) {
        canvas.width = image.width;
        canvas.height = image.height;
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
}

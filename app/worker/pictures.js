import { viewing } from "./buffers.js";

const STRIP_PX = 128;

/**
 * Gives nothing if the browser cannot decode it. Pixels go over in strips, to spare a whole copy.
 * @param {import("./buffers.js").PyBuffer} file
 * @param {number} factor by which it is shrunk
 */
export async function decodePicture(file, factor) {
  const blob = viewing(file, (bytes) => new Blob([bytes]));
  const bitmap = await createImageBitmap(blob, { colorSpaceConversion: "none" }).catch(() => null);
  if (!bitmap) return undefined;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / factor));
  const { canvas, context } = newCanvas(width, STRIP_PX);
  context.fillStyle = "white";
  context.imageSmoothingQuality = factor > 2 ? "medium" : "low"; // at a half, "low" is the mean of four
  const rgb = new Uint8Array(3 * width * STRIP_PX);
  return {
    width,
    height,
    stripHeight: STRIP_PX,
    rows: (/** @type {number} */ top, /** @type {number} */ count) => {
      context.fillRect(0, 0, width, count);
      context.drawImage(bitmap, 0, -top, bitmap.width / factor, bitmap.height / factor);
      const rgba = context.getImageData(0, 0, width, count).data;
      for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
        rgb[to] = rgba[from];
        rgb[to + 1] = rgba[from + 1];
        rgb[to + 2] = rgba[from + 2];
      }
      return rgb.subarray(0, 3 * width * count);
    },
    close: () => {
      bitmap.close();
      canvas.width = 0;
    },
  };
}

/**
 * @param {import("./buffers.js").PyBuffer} picture RGB
 * @param {string} type
 * @param {number} quality
 */
export async function encodePicture(picture, type, quality) {
  const canvas = viewing(picture, (rgb, [height, width]) => {
    const { canvas, context } = newCanvas(width, height);
    const strip = context.createImageData(width, STRIP_PX);
    const rgba = strip.data.fill(255);
    for (let top = 0, from = 0; top < height; top += STRIP_PX) {
      for (let to = 0; to < rgba.length && from < rgb.length; from += 3, to += 4) {
        rgba[to] = rgb[from];
        rgba[to + 1] = rgb[from + 1];
        rgba[to + 2] = rgb[from + 2];
      }
      context.putImageData(strip, 0, top);
    }
    return canvas;
  });
  const file = await canvas.convertToBlob({ type, quality });
  canvas.width = 0; // else its memory waits for the garbage collector
  return file.arrayBuffer();
}

/**
 * @param {number} width
 * @param {number} height
 */
function newCanvas(width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new RangeError("There is no memory for a canvas.");
  return { canvas, context };
}

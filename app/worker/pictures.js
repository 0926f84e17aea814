import { free, viewing } from "./buffers.js";

const STRIP_PX = 128;

/**
 * Gives nothing if the browser cannot decode it. Pixels go over in strips, to spare a whole copy.
 * @param {import("./buffers.js").PyBuffer} file
 * @param {number} longSidePx of the result
 * @param {[number, number]} [draft] a smaller size to which it can be decoded, if it is a JPEG
 */
export async function decodePicture(file, longSidePx, draft) {
  const picture = await decode(viewing(file, (bytes) => bytes.slice().buffer), draft).catch(() => null);
  if (!picture) return undefined;
  const size = [picture.width, picture.height];
  const shrink = Math.max(...size) / longSidePx;
  const [width, height] = size.map((side) => Math.round(side / shrink));
  const { canvas, context } = newCanvas(width, STRIP_PX);
  context.fillStyle = "white";
  context.imageSmoothingQuality = shrink > 2 ? "medium" : "low"; // at a half, "low" is the mean of four
  const [rgb, rgba] = [3, 4].map((channels) => new Uint8Array(channels * width * STRIP_PX));
  return {
    width,
    height,
    stripHeight: STRIP_PX,
    rows: async (/** @type {number} */ top, /** @type {number} */ count) => {
      context.fillRect(0, 0, width, count);
      context.drawImage(picture, 0, -top, width, height);
      await copyPixels(context, rgba);
      for (let from = 0, to = 0; from < rgba.length; from += 4, to += 3) {
        rgb[to] = rgba[from];
        rgb[to + 1] = rgba[from + 1];
        rgb[to + 2] = rgba[from + 2];
      }
      return rgb.subarray(0, 3 * width * count);
    },
    close: () => {
      picture.close();
      canvas.width = 0;
      for (const { buffer } of [rgb, rgba]) free(buffer);
    },
  };
}

/**
 * Chromium can shrink a JPEG while it decodes it, as Pillow does. That takes a quarter of the memory, or less.
 * @param {ArrayBuffer} data
 * @param {[number, number]} [draft]
 */
async function decode(data, draft) {
  if (!(draft && globalThis.ImageDecoder)) return createImageBitmap(new Blob([data]));
  const [desiredWidth, desiredHeight] = draft;
  const decoder = new ImageDecoder({ type: "image/jpeg", data, desiredWidth, desiredHeight, transfer: [data] });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

/**
 * Chromium would keep what `getImageData` gives for many photos, until its garbage collector runs.
 * @param {OffscreenCanvasRenderingContext2D} context
 * @param {Uint8Array} rgba
 */
async function copyPixels(context, rgba) {
  const { canvas } = context;
  if (!globalThis.ImageDecoder) return rgba.set(context.getImageData(0, 0, canvas.width, canvas.height).data);
  const frame = new VideoFrame(canvas, { timestamp: 0 });
  await frame.copyTo(rgba, { format: "RGBA" }).finally(() => frame.close());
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

import { viewing } from "./buffers.js";

const STRIP_PX = 128;

/**
 * Gives nothing if the browser cannot decode it. Pixels go over in strips, to spare a whole copy.
 * @param {import("./buffers.js").PyBuffer} file
 * @param {number} longSidePx of the result
 * @param {[number, number]} [draft] a smaller size to which it can be decoded, if it is a JPEG
 */
export async function decodePicture(file, longSidePx, draft) {
  const data = viewing(file, (bytes) => bytes.slice().buffer);
  const picture = await decoded(data, longSidePx, draft).catch(() => null);
  if (!picture) return undefined;
  const { width, height, rgbaRows, close } = picture;
  const rgb = new Uint8Array(3 * width * STRIP_PX);
  const rows = async (/** @type {number} */ top, /** @type {number} */ count) => {
    const rgba = await rgbaRows(top, count);
    for (let from = 0, to = 0; to < 3 * width * count; from += 4, to += 3) {
      rgb[to] = rgba[from];
      rgb[to + 1] = rgba[from + 1];
      rgb[to + 2] = rgba[from + 2];
    }
    return rgb.subarray(0, 3 * width * count);
  };
  return { width, height, stripHeight: STRIP_PX, rows, close };
}

/**
 * Chromium can shrink a JPEG while it decodes it, as Pillow does. That takes a quarter of the memory, or less.
 * @param {ArrayBuffer} data
 * @param {number} longSidePx
 * @param {[number, number]} [draft]
 */
async function decoded(data, longSidePx, draft) {
  if (!(draft && globalThis.ImageDecoder))
    return shrunk(await createImageBitmap(new Blob([data])), longSidePx);
  const [desiredWidth, desiredHeight] = draft;
  const decoder = new ImageDecoder({
    type: "image/jpeg",
    data,
    desiredWidth,
    desiredHeight,
    transfer: [data],
  });
  const { image } = await decoder.decode().finally(() => decoder.close());
  const { displayWidth: width, displayHeight: height } = image;
  if (Math.max(width, height) !== longSidePx) {
    return shrunk(await createImageBitmap(image).finally(() => image.close()), longSidePx);
  }
  const rgba = new Uint8Array(4 * width * STRIP_PX);
  const rgbaRows = (/** @type {number} */ y, /** @type {number} */ count) =>
    image.copyTo(rgba, { format: "RGBA", rect: { x: 0, y, width, height: count } }).then(() => rgba);
  return { width, height, rgbaRows, close: () => image.close() };
}

/**
 * @param {ImageBitmap} bitmap
 * @param {number} longSidePx
 */
function shrunk(bitmap, longSidePx) {
  const factor = Math.max(bitmap.width, bitmap.height) / longSidePx;
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.max(1, Math.round(side / factor)));
  const { context } = newCanvas(width, STRIP_PX);
  context.fillStyle = "white";
  context.imageSmoothingQuality = factor > 2 ? "medium" : "low"; // at a half, "low" is the mean of four
  const rgbaRows = async (/** @type {number} */ top, /** @type {number} */ count) => {
    context.fillRect(0, 0, width, STRIP_PX);
    context.drawImage(bitmap, 0, -top, width, height);
    return context.getImageData(0, 0, width, count).data;
  };
  return { width, height, rgbaRows, close: () => bitmap.close() };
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

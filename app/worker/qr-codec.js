// It calls the module that `prepareZXingModule` gives, as the library's other functions must be awaited.

import { viewing } from "./buffers.js";

/** @param {string} folder */
export async function loadQrCodec(folder) {
  /** @type {typeof import("zxing-wasm/full")} */
  const library = await import(`${folder}full/index.js`);
  const overrides = { locateFile: () => `${folder}zxing.wasm` };
  const zxing = await library.prepareZXingModule({ overrides, fireImmediately: true });
  const reading = {
    ...library.defaultReaderOptions,
    formats: "QRCode",
    tryDownscale: false,
    binarizer: library.BINARIZERS.indexOf("LocalAverage"),
    eanAddOnSymbol: library.EAN_ADD_ON_SYMBOLS.indexOf("Ignore"),
    textMode: library.TEXT_MODES.indexOf("HRI"),
    characterSet: library.CHARACTER_SETS.indexOf("Unknown"),
  };
  const writing = {
    format: "QRCode",
    scale: 1,
    rotate: 0,
    invert: false,
    addHRT: false,
    addQuietZones: false,
  };

  /**
   * @template T
   * @param {import("./buffers.js").PyBuffer} buffer
   * @param {(address: number, shape: number[]) => T} work
   */
  const withCopy = (buffer, work) =>
    viewing(buffer, (bytes, shape) => {
      const address = zxing._malloc(bytes.length);
      try {
        zxing.HEAPU8.set(bytes, address);
        return work(address, shape);
      } finally {
        zxing._free(address);
      }
    });

  return {
    read: (/** @type {import("./buffers.js").PyBuffer} */ grey, /** @type {boolean} */ isPure) =>
      withCopy(grey, (address, [height, width]) => {
        /** @type {any} */
        const codes = zxing.readBarcodesFromPixmap(address, width, height, { ...reading, isPure });
        const found = Array.from({ length: codes.size() }, (_, index) => codes.get(index));
        codes.delete();
        return found.filter(({ isValid }) => isValid).map(({ bytes }) => bytes);
      }),
    write: (/** @type {import("./buffers.js").PyBuffer} */ payload, /** @type {string} */ options) =>
      withCopy(payload, (address, [length]) => {
        const { error, symbol } = zxing.writeBarcodeFromBytes(address, length, { ...writing, options });
        if (error) throw new Error(error);
        return symbol;
      }),
  };
}

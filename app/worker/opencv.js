// What app/platform/opencv.py cannot do well from Python.

/** @param {string} folder */
export async function loadOpenCv(folder) {
  const { default: create } = await import(`${folder}opencv.js`);
  const compiled = await WebAssembly.compileStreaming(fetch(`${folder}opencv.wasm`));
  const cv = await create({
    instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {Function} */ receive) =>
      WebAssembly.instantiate(compiled, imports).then((instance) => receive(instance, compiled), reportError),
  });

  /** @type {(vector: any, row: (item: any) => number[]) => number[][]} */
  const listed = (vector, row) => Array.from({ length: vector.size() }, (_, index) => row(vector.get(index)));

  return {
    cv,
    /** @type {(rows: number, columns: number, depth: number, channels: number) => unknown} */
    newMat: (rows, columns, depth, channels) =>
      new cv.Mat(rows, columns, depth + (channels - 1) * (cv.CV_8UC2 - cv.CV_8UC1)),
    /** @type {(owner: any, name: string, ...values: unknown[]) => unknown} */
    call: (owner, name, ...values) => {
      try {
        return (owner ?? cv)[name](...values);
      } catch (error) {
        throw typeof error === "number" ? new Error(cv.exceptionFromPtr(error).msg) : error;
      }
    },
    keyPoints: (/** @type {any} */ vector) => listed(vector, ({ pt, angle }) => [pt.x, pt.y, angle]),
    matches: (/** @type {any} */ vector) =>
      listed(vector, (one) => [one.distance, one.queryIdx, one.trainIdx]),
  };
}

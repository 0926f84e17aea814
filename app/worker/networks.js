import { viewing } from "./buffers.js";

/**
 * @param {string} library the folder of ONNX Runtime
 * @param {string} models that of the networks
 */
export async function loadNetworks(library, models) {
  /** @type {typeof import("onnxruntime-web")} */
  const ort = await import(`${library}ort.js`);
  ort.env.wasm.numThreads = 1;
  ort.env.wasm.wasmPaths = { wasm: `${library}ort.wasm` };
  ort.env.logLevel = "error";
  const sessions = new Map();
  for (const name of ["pen", "numbers", "marks"]) {
    sessions.set(name, await ort.InferenceSession.create(`${models}${name}.onnx`, { logSeverityLevel: 3 }));
  }
  let copy = new Float32Array(); // Python's memory may move while a network waits to run

  return async (/** @type {string} */ name, /** @type {import("./buffers.js").PyBuffer} */ array) => {
    const levels = viewing(array, (data, shape) => {
      if (copy.length < data.length) copy = new Float32Array(data.length);
      copy.set(data);
      return new ort.Tensor(copy.subarray(0, data.length), shape);
    });
    return (await sessions.get(name).run({ levels })).scores;
  };
}

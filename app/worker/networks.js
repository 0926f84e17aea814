import { free, viewing } from "./buffers.js";

/** @type {import("onnxruntime-web").InferenceSession.SessionOptions} */
const OPTIONS = { logSeverityLevel: 3 };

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
    sessions.set(name, await ort.InferenceSession.create(`${models}${name}.onnx`, OPTIONS));
  }

  return async (/** @type {string} */ name, /** @type {import("./buffers.js").PyBuffer} */ array) => {
    const levels = viewing(array, (data, shape) => new ort.Tensor(new Uint8Array(data), shape));
    const { scores } = await sessions.get(name).run({ levels });
    free(/** @type {Uint8Array} */ (levels.data).buffer);
    return scores;
  };
}

// Python with our packages, and the module `worker`, through which it reaches JavaScript.

import { blobOf, free } from "./buffers.js";
import { loadNetworks } from "./networks.js";
import { loadOpenCv } from "./opencv.js";
import { decodePicture, encodePicture } from "./pictures.js";
import { loadQrCodec } from "./qr-codec.js";
import { loadSolver } from "./solver.js";

/**
 * What is half loaded cannot be tried again, so the failure is made the whole worker's.
 * @param {unknown} error
 */
const giveUp = (error) => new Promise(() => reportError(error));

/** @type {import("pyodide").PyodideAPI} */
export let python;

/**
 * @param {import("../page/release.js").Release} release
 * @param {(part: string) => Promise<void>} downloaded
 */
export async function startPython({ folders, packages }, downloaded) {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(`${folders.pyodide}pyodide.js`);
  const createPyodideModule = (await import(`${folders.pyodide}pyodide.asm.js`)).default;
  const qr = loadQrCodec(folders.zxing);
  python = await loadPyodide({ indexURL: folders.pyodide, createPyodideModule });

  /** @param {string} name */
  const unpack = async (name) => {
    const archive = await fetch(`${folders[name]}packages.tar.xz`).then((file) => file.arrayBuffer());
    python.unpackArchive(archive, "xztar", {
      extractDir: python.runPython("import site; site.getsitepackages()[0]"),
    });
    free(archive);
    return {};
  };

  /** @type {Record<string, () => Promise<object>>} */
  const loaders = {
    reader: async () => ({
      // First, so that less of its costly compiling coincides with the first photo.
      runNetwork: await loadNetworks(folders.onnxruntime, folders.networks),
      opencv: await loadOpenCv(folders.opencv),
    }),
    solver: () => loadSolver(folders.highs),
  };
  const [loading, loaded] = [new Map(), new Map()];

  /** @param {string} part */
  const load = async (part) => {
    if (!loading.has(part)) loading.set(part, downloaded(part).then(loaders[part] ?? (() => unpack(part))));
    loaded.set(part, await loading.get(part).catch(giveUp));
  };

  await unpack("libraries");
  await unpack("product");
  python.registerJsModule("worker", {
    blobOf,
    decodePicture,
    encodePicture,
    qr: await qr,
    load,
    loaded: (/** @type {string} */ part) => loaded.get(part),
  });
  python.pyimport("app.platform.scorer").pass_platform_in(python.toPy(packages));
}

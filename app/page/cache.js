// The files of releases, as the service worker finds them.

import { free } from "../worker/buffers.js";
import { ROOT } from "./release.js";

const SILENCE_MS = 20000;
/** @type {Record<string, string>} A host may not know them, and browsers insist. */
const MEDIA_TYPES = {
  wasm: "application/wasm",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  html: "text/html",
};

/** There is none on plain http, and in some private windows. */
export const opening = Promise.resolve(globalThis.caches?.open(ROOT)).catch(() => undefined);

/** @param {import("./release.js").Release} release */
export async function missingFiles({ files }) {
  const kept = new Set((await (await opening)?.keys())?.map(({ url }) => url));
  return files.filter(({ url }) => !kept.has(url));
}

/**
 * Rejects unless it arrives whole. Gives whether there was room to keep it.
 * @param {import("./release.js").ReleaseFile} file
 * @param {(bytes: number) => void} [onProgress]
 */
export async function download({ url, sha256 }, onProgress = () => {}) {
  for (const cache of /** @type {RequestCache[]} */ (["default", "reload"])) {
    const content = await received(url, cache, onProgress);
    try {
      if (await hasDigest(content, sha256))
        return await keep(url, content, url.slice(url.lastIndexOf(".") + 1));
    } finally {
      free(content);
    }
  }
  throw new Error(`${url} is not what was published.`);
}

/**
 * @param {string} url
 * @param {BodyInit} content
 * @param {string} suffix
 */
export async function keep(url, content, suffix) {
  const headers = { "Content-Type": MEDIA_TYPES[suffix] ?? "application/octet-stream" };
  const kept = (await opening)?.put(url, new Response(content, { headers }));
  return Boolean(
    await kept?.then(
      () => true,
      () => false,
    ),
  );
}

/**
 * Gives up on a connection that falls silent.
 * @param {string} url
 * @param {RequestCache} cache
 * @param {(bytes: number) => void} [onProgress]
 */
export async function received(url, cache, onProgress = () => {}) {
  const control = new AbortController();
  const watch = () => setTimeout(() => control.abort(), SILENCE_MS);
  let [timer, bytes] = [watch(), 0];
  /** @type {Transformer<Uint8Array, Uint8Array>} */
  const counter = {
    transform: (piece, onward) => {
      clearTimeout(timer);
      timer = watch();
      bytes += piece.length;
      onProgress(bytes);
      onward.enqueue(piece);
    },
  };
  try {
    const { body } = await fetch(url, { cache, signal: control.signal });
    return await new Response(body?.pipeThrough(new TransformStream(counter))).arrayBuffer();
  } finally {
    clearTimeout(timer);
  }
}

/**
 * @param {ArrayBuffer} content
 * @param {string} wanted
 */
async function hasDigest(content, wanted) {
  if (!crypto.subtle) return true; // on plain http, where nothing is kept either
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  return btoa(String.fromCharCode(...digest)) === wanted;
}

import { say } from "./texts.js";

/** What differs between the served page and the app, which passes its own side in before it starts. */
export const platform = {
  isApp: false,
  /** @type {(path: string, options?: RequestInit) => Promise<Response>} */
  fetch: (path, options) => fetch(path, options),
  /** @type {(path: string) => Promise<string>} */
  pictureUrl: async (path) => path,
  /** @type {(signal: AbortSignal) => Node | undefined} */
  homeNotices: () => undefined,
  /** @type {() => (Node | string)[]} */
  storageAdvice: () => [say("platform.one_file_holds")],
};

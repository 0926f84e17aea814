// A photo is kept until it is read. If reading it takes more memory than the phone has, the tab is killed, and
// would be again at every start.

import { remember, remembered } from "../../scanner/web/static/lib/memory.js";
import { say } from "../../scanner/web/static/lib/texts.js";
import { refusal } from "./scorer.js";

const UNFINISHED = "unfinished readings";
const MOST_TRIES = 2;
const GIVEN_UP = say("app.app_stopped_twice");

/** @type {(id: string, tries: number) => void} */
const note = (id, tries) => remember(UNFINISHED, { ...remembered(UNFINISHED), [id]: tries || undefined });

/**
 * @param {string} id of the photo's request
 * @param {() => Promise<Response>} read rejects with an error that is `passing` if the worker crashes
 */
export async function guardedReading(id, read) {
  const tries = remembered(UNFINISHED)?.[id] ?? 0;
  if (tries >= MOST_TRIES) {
    note(id, 0);
    return refusal(GIVEN_UP, 422);
  }
  const left = () => note(id, tries); // a page that is left in good order was not killed
  addEventListener("pagehide", left);
  note(id, tries + 1);
  try {
    const answer = await read();
    note(id, 0);
    return answer;
  } catch (error) {
    if (/** @type {Error} */ (error).name === "AbortError") note(id, 0);
    throw error;
  } finally {
    removeEventListener("pagehide", left);
  }
}

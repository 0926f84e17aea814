// The busy sign, and the line at the top that says what the network is holding up.

import { button, fill, h } from "./dom.js";
import { say } from "./texts.js";

const troubles = new Map();
let waiting = 0;

export async function whileBusy(work) {
  const show = (change) => (document.getElementById("busy").hidden = !(waiting += change));
  show(1);
  try {
    return await work();
  } finally {
    show(-1);
  }
}

/** Whoever has trouble says so under a key of their own, and with no message takes it back. */
export function showTrouble(key, message, cancel) {
  if (troubles.get(key)?.message === message) return;
  if (message) troubles.set(key, { message, cancel });
  else troubles.delete(key);
  const all = [...troubles.values()];
  const shown = all.find((trouble) => trouble.cancel) ?? all[0];
  fill(document.getElementById("trouble"), shown && [h("p", {}, shown.message), shown.cancel && button(say("status.cancel"), shown.cancel)]);
}

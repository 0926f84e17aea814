import { upload } from "./api.js";
import { button, fileButton, h, notice } from "./dom.js";

const AT_ONCE = 2;
const ADVICE = "Lay the sheet flat in even light, and fill the picture with it, with all its black squares showing.";

/** Two inputs, because on plain http a phone opens its camera only for one with `capture`. */
export function photoButtons(setup, live, replaced) {
  const add = (files) => addPhotos(setup, live, files, replaced);
  return [
    fileButton(replaced ? "Retake" : "Take a photo", add, { accept: "image/*", capture: "environment", style: replaced ? "camera" : "primary camera" }),
    fileButton(replaced ? "Replace with a file" : "Choose photos", add, { multiple: !replaced }),
  ];
}

export function uploadList(live, replaced) {
  const shown = live.uploads.filter((entry) => !replaced || entry.replaced === replaced);
  return shown.map((entry) => (entry.messages ? outcome(live, entry) : progress(entry)));
}

function addPhotos(setup, live, files, replaced) {
  const entries = files.map((file) => ({ file, replaced, alone: files.length === 1, bar: h("progress", { max: 1, value: 0 }), state: h("span", {}, "Waiting") }));
  for (const entry of entries.filter(({ file }) => file.size > setup.limits.file)) {
    Object.assign(entry, { failed: true, messages: [`It is too large. The limits are ${setup.limits.text}.`] });
  }
  live.uploads = [...live.uploads.filter((entry) => !entry.messages), ...entries];
  live.onchange();
  for (let n = 0; n < AT_ONCE; n++) sendNext(live);
}

async function sendNext(live) {
  const open = live.uploads.filter((entry) => !entry.messages);
  const entry = open.find(({ started }) => !started);
  if (!entry || open.filter(({ started }) => started).length >= AT_ONCE) return;
  entry.started = true;
  const from = location.hash;
  try {
    const answer = await upload(`${live.path}/sheets${entry.replaced ? `?replace=${entry.replaced}` : ""}`, entry.file, (share) => advance(entry, share));
    entry.failed = entry.unreadable = answer.unreadable.length > 0;
    entry.messages = [...answer.unreadable.map(({ message }) => message), ...answer.notes];
    if (!entry.messages.length) live.uploads = live.uploads.filter((other) => other !== entry);
    if (location.hash === from) leadOn(live, entry, answer);
    live.accept(answer.game);
  } catch (error) {
    Object.assign(entry, { failed: true, messages: [error.message], retry: !error.status });
  }
  live.onchange();
  sendNext(live);
}

/** A sheet with doubts opens by itself. A clean one needs no tap: it just joins the ranking. */
function leadOn(live, entry, { added, game }) {
  const sheet = added.length === 1 && game.sheets.find(({ id }) => id === added[0]);
  if (!sheet) return;
  if (entry.replaced) {
    live.onchange = () => {};
    location.replace(`${live.link}/sheet/${sheet.id}`);
  } else if (entry.alone && !entry.failed && sheet.doubts.length) location.hash = `${live.link}/sheet/${sheet.id}`;
}

function advance(entry, share) {
  entry.state.textContent = share < 1 ? `Sending, ${Math.round(share * 100)}%` : "Reading…";
  if (share < 1) entry.bar.value = share;
  else entry.bar.removeAttribute("value");
}

function progress(entry) {
  return h("label", { class: "upload" }, h("strong", {}, entry.file.name), entry.state, entry.bar);
}

function outcome(live, entry) {
  const dismiss = () => {
    live.uploads = live.uploads.filter((other) => other !== entry);
    live.onchange();
  };
  const retry = () => {
    Object.assign(entry, { started: false, messages: null });
    live.onchange();
    sendNext(live);
  };
  return notice(entry.failed ? "error" : "info",
    h("strong", {}, entry.failed ? `${entry.file.name} could not be read` : entry.file.name),
    entry.messages.map((message) => h("p", {}, message.split("`").map((part, n) => (n % 2 ? h("code", {}, part) : part)))),
    entry.unreadable && h("p", { class: "facts" }, `For a good photo: ${ADVICE.toLowerCase()}`),
    h("div", { class: "actions" }, entry.retry && button("Send again", retry), button("Dismiss", dismiss, { class: "button quiet" })));
}

export const photoAdvice = () => h("p", { class: "facts" }, ADVICE);

// Choosing photos for a game, and seeing what becomes of them.

import { attempt, confirmed, toast } from "./dialogs.js";
import { button, fileButton, fill, h, notice } from "./dom.js";
import { allParcels, cancel, discard, enqueue, isOpen, isSafe, outbox, progressOf, sendAgain } from "./outbox.js";
import { platform } from "./platform.js";
import { newId, peek } from "./requests.js";
import { say } from "./texts.js";

export const photoAdvice = () => h("p", { class: "facts" }, say("photos.our_sheets_pad"));

/** Two inputs, because on plain http a phone opens its camera only for one with `capture`. */
export function photoButtons(setup, live, replaces) {
  const add = (files) => {
    const [pick, limits] = [newId(), setup.limits.text];
    for (const file of files) {
      const refusal = file.size > setup.limits.file && say("photos.too_large_limits", { limits });
      const kept = refusal ? new File([], file.name) : file;
      enqueue({ file: kept, refusal, replaces, pick, alone: files.length === 1, home: live.home, title: live.state.title, link: location.hash });
    }
  };
  return [
    fileButton(replaces ? say("photos.retake") : say("photos.take_photo"), add, { accept: "image/*", capture: "environment", style: replaces ? "camera" : "primary camera" }),
    fileButton(replaces ? say("photos.replace_with_file") : say("photos.choose_photos"), add, { multiple: !replaces }),
  ];
}

/** A game's photos that are on their way or need a word, or with `replaces` only the retakes of one sheet. */
export function uploadList(live, signal, { sheetLink, replaces } = {}) {
  const list = h("div", { class: "stack", "aria-live": "polite" });
  const isOurs = (parcel) => parcel.home === live.home && (!replaces || parcel.replaces === replaces);
  let meters = [];
  const show = () => {
    const parcels = allParcels().filter(isOurs);
    meters = parcels.filter(isOpen).map(meter);
    fill(list, parcels.filter((parcel) => !isOpen(parcel)).map((parcel) => outcome(live, parcel)), meters.map(({ row }) => row));
  };
  const answered = async ({ detail: parcel }) => {
    if (!isOurs(parcel)) return;
    live.refresh();
    const [added] = parcel.answer?.added ?? [];
    if (!sheetLink || !added || parcel.replaces || !parcel.alone || parcel.answer.added.length > 1 || parcel.answer.unreadable.length) return;
    // A sheet with questions opens by itself. A clean one needs no tap: it just joins the ranking.
    const view = await peek(`${live.home}/sheets/${added}`, signal).catch(() => null);
    if (view?.sheet?.counts.questions && !signal.aborted) location.hash = sheetLink(added);
  };
  outbox.addEventListener("change", show, { signal });
  // A sheet's screen is long, and its Retake button lies far from this list.
  if (replaces) outbox.addEventListener("change", () => allParcels().some(isOurs) && list.scrollIntoView({ block: "nearest" }), { signal });
  outbox.addEventListener("progress", () => meters.forEach(({ update }) => update()), { signal });
  outbox.addEventListener("answered", answered, { signal });
  show();
  return list;
}

/** For the home screen: the games whose photos are on their way or need a word. */
export function photosElsewhere(signal) {
  const list = h("div", { class: "stack", "aria-live": "polite" });
  const show = () => fill(list, [...new Set(allParcels().map(({ home }) => home))].map((home) => {
    const parcels = allParcels().filter((parcel) => parcel.home === home);
    const open = parcels.filter(isOpen).length;
    const ended = parcels.filter((parcel) => !isOpen(parcel));
    return notice(ended.some(hasFailed) ? "warning" : "info",
      h("a", { href: parcels[0].link, "data-key": home }, h("strong", {}, parcels[0].title)),
      open > 0 && h("p", {}, say("photos.photos_on_way", { count: open })),
      ended.map((parcel) => h("p", {}, `${parcel.file.name}: ${messagesOf(parcel).join(" ")}`)),
      ended.length > 0 && button(say("photos.dismiss"), () => ended.forEach(discard), { class: "button quiet", "data-key": `dismiss ${home}` }));
  }));
  // A deleted game takes its messages along.
  const ended = allParcels().filter((parcel) => !isOpen(parcel));
  for (const parcel of ended) peek(`${parcel.home}?seen=0`, signal).then(({ deleted }) => deleted && discard(parcel), () => {});
  outbox.addEventListener("change", show, { signal });
  show();
  return list;
}

/** A photo that fails while another screen is shown must not fail in silence. */
export function tellOfFailedPhotos() {
  outbox.addEventListener("answered", ({ detail: parcel }) => {
    const needsWord = hasFailed(parcel) || parcel.answer.question;
    const [reason] = needsWord ? messagesOf(parcel) : [];
    if (needsWord && parcel.link !== location.hash) toast(say("photos.photo_for_title", { title: parcel.title, reason }), { kind: "failed" });
  });
}

const hasFailed = ({ refusal, answer }) => Boolean(refusal || answer.unreadable.length);

function messagesOf({ refusal, answer, file }) {
  if (refusal) return [refusal];
  const unreadable = answer.unreadable.map(({ source, message }) => (source === file.name ? message : `${source}: ${message}`));
  return [answer.question?.text, ...unreadable, ...answer.notes].filter(Boolean);
}

function meter(parcel) {
  const state = h("span", { class: "facts" });
  const bar = h("progress", { max: 1, "aria-label": say("photos.adding_name", { name: parcel.file.name }) });
  const giveUp = attempt(async () => {
    if (await confirmed(say("photos.cancel_photo"), say("photos.not_added_page"), say("photos.cancel_the_photo"))) await cancel(parcel);
  });
  const update = () => {
    const share = progressOf(parcel) ?? 0;
    const kept = isSafe(parcel) ? say("photos.kept_on_phone") : say("photos.keep_page_open");
    if (share instanceof Error) state.textContent = `${share.message} ${kept}`;
    else if (share === 1 || share.read >= 0) state.textContent = share.read ? say("photos.reading_percent", { percent: Math.round(share.read * 100) }) : say("photos.reading");
    else state.textContent = share ? say("photos.sending_percent", { percent: Math.round(share * 100) }) : platform.isApp ? say("photos.waiting_to_be") : say("photos.waiting_to_be_sent");
    if (share < 1 || share.read) bar.value = share.read ?? share;
    else bar.removeAttribute("value");
  };
  update();
  const stop = button(say("photos.cancel"), giveUp, { class: "button quiet", "data-key": `cancel ${parcel.id}` });
  return { update, row: h("div", { class: "upload", "data-kept": isSafe(parcel) }, h("div", {}, h("strong", {}, parcel.file.name), state), stop, bar) };
}

function outcome(live, parcel) {
  const { refusal, answer, file } = parcel;
  const act = (text, action, style = "") => button(text, attempt(action), { class: `button ${style}`, "data-key": `${text} ${parcel.id}` });
  if (answer?.question) return retakeQuestion(live, parcel, act);
  const failed = hasFailed(parcel);
  const nothingRead = failed && !answer?.added.length;
  const needsTown = answer?.unreadable.some(({ about }) => about === "template");
  const title = refusal ? say("photos.name_was_not", file) : nothingRead ? say("photos.name_could_not", file) : failed ? say("photos.name_was_read", file) : say("photos.name_was_read_too", file);
  return notice(failed ? "error" : "info",
    h("strong", {}, title),
    messagesOf(parcel).map((message) => h("p", {}, message)),
    needsTown && h("p", {}, say("photos.choose_town_in")),
    h("div", { class: "actions" },
      nothingRead && (refusal || needsTown) && file.size > 0 && act(say("photos.send_again"), () => sendAgain(parcel)),
      act(say("photos.dismiss"), () => discard(parcel), "quiet")));
}

function retakeQuestion(live, parcel, act) {
  const { sheet, replaces, name, text } = parcel.answer.question;
  const accept = (replace) => async () => {
    await live.change("POST", `/sheets/${sheet}/accept`, { replace });
    discard(parcel);
  };
  return notice("warning",
    h("strong", {}, replaces ? say("photos.replace_name", { name }) : say("photos.add_photo_as")),
    h("p", {}, text),
    h("div", { class: "actions" },
      act(replaces ? say("photos.keep_old_one") : say("photos.leave_out"), () => discard(parcel), "primary"),
      replaces && act(say("photos.replace"), accept(replaces)),
      act(say("photos.add_as_another"), accept(null))));
}

// The tap guard. After a tap, an unseen shield lies under the finger for a moment, and again whenever another
// control turns up there. So neither the second half of a double tap nor an impatient one reaches anything.
//
// data-tap="repeat" on a control, or around it, means that people tap it quickly on purpose.
// data-tap="brisk" means that they tap its neighbours quickly, so only the control itself is shielded.

import { h } from "./dom.js";

const SHIELD_MS = 400;
const FINGER_STAYS_MS = 5000;
const FINGER_PX = 72;
const CONTROLS = "a, button, label:has([type=file], [type=checkbox]), [data-control], dialog";
const TYPING = "input:not([type=file], [type=checkbox]), select, textarea";

const swallow = (event) => {
  event.preventDefault();
  event.stopPropagation();
};
const shield = h("div", { class: "shield", onmousedown: swallow, onclick: swallow });
let finger = null;
let timer;

export function guardTaps() {
  document.addEventListener("click", noteTap, true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
  for (const scrolling of ["wheel", "pointercancel"]) document.addEventListener(scrolling, () => (finger = null), { passive: true });
  new MutationObserver(followChanges).observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
}

/** For controls that another phone has just changed: a finger may be on its way to the old ones. */
export function steady(region) {
  region.classList.add("steadying");
  setTimeout(() => region.classList.remove("steadying"), SHIELD_MS);
}

function noteTap(event) {
  if (!event.detail || event.target === shield) return; // the keyboard has no second half
  if (event.target === finger?.input) return; // a label hands its tap on
  if (isSecondHalf(event)) return swallow(event);
  const control = event.target.closest(CONTROLS);
  const manner = control?.closest("[data-tap]")?.dataset.tap;
  finger = null;
  if (!control || manner === "repeat" || event.target.matches(TYPING)) return;
  const { clientX: x, clientY: y } = event;
  const area = manner === "brisk" ? control.getBoundingClientRect() : new DOMRect(x - FINGER_PX / 2, y - FINGER_PX / 2, FINGER_PX, FINGER_PX);
  finger = { x, y, area, over: identity(control), input: control.control, since: event.timeStamp };
  raise();
}

/** A busy phone may take the shield away before it gets to a tap that was made in time to meet it. */
function isSecondHalf({ clientX: x, clientY: y, timeStamp }) {
  if (!finger || timeStamp - finger.since >= SHIELD_MS) return false;
  const { left, right, top, bottom } = finger.area;
  return left <= x && x <= right && top <= y && y <= bottom;
}

function followChanges() {
  if (!finger || performance.now() - finger.since > FINGER_STAYS_MS) return;
  const top = document.elementsFromPoint(finger.x, finger.y).find((element) => element !== shield);
  const over = identity(top?.closest(CONTROLS));
  if (over !== finger.over) {
    finger.over = over;
    if (over) raise();
  }
  if (timer && shield.parentNode !== host()) host().append(shield);
}

/** A control that is drawn anew with the same key is still the same one. */
const identity = (control) => control?.dataset.key ?? control;

// All that lies outside an open dialog is deaf to taps.
const host = () => [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;

function raise() {
  const { x, y, width, height } = finger.area;
  Object.assign(shield.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
  host().append(shield);
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = null;
    shield.remove();
  }, SHIELD_MS);
}

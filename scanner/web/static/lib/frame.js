// What stands round every screen: the masthead's links, and the choice of language.

import { attempt } from "./dialogs.js";
import { fill, h, labelled } from "./dom.js";
import { language, languages, say, switchLanguage } from "./texts.js";

/** @param {() => Promise<void>} invite */
export function showFrame(invite) {
  const chooser = h(
    "select",
    { onchange: () => switchLanguage(chooser.value) },
    languages.map(([value, name]) => h("option", { value, lang: value, selected: value === language }, name)),
  );
  const links = document.querySelector(".masthead nav");
  document.documentElement.lang = language;
  document.getElementById("busy")?.setAttribute("aria-label", say("frame.waiting_for_scorer"));
  links?.setAttribute("aria-label", say("frame.site"));
  fill(document.querySelector(".too-old"), say("frame.too_old"));
  fill(document.querySelector("#screen > .empty"), say("frame.loading"));
  fill(document.querySelector(".brand small"), say("frame.companion"));
  fill(
    links,
    h("a", { href: "#/print" }, say("frame.print")),
    h("button", { type: "button", onclick: attempt(invite) }, say("frame.invite")),
  );
  fill(
    document.querySelector("body > footer"),
    labelled(say("frame.language"), chooser),
    language !== "en" && h("small", { class: "facts" }, say("frame.translation_was_written")),
  );
}

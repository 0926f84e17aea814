import { attempt } from "./lib/dialogs.js";
import { button, fileButton, fill, h, notice } from "./lib/dom.js";
import { platform } from "./lib/platform.js";
import { download, post } from "./lib/requests.js";
import { say } from "./lib/texts.js";

const PATH = "/api/backup";
const TIMEOUT_MS = 30 * 60 * 1000; // it may hold thousands of pictures

export function backupCard() {
  const outcome = h("div", { role: "status" });
  const restore = async (/** @type {File[]} */ [file]) => {
    fill(outcome, notice("info", say("backup.restoring_name", { name: file.name })));
    try {
      const { summary } = await post(PATH, file, { timeout: TIMEOUT_MS });
      fill(outcome, notice("good", summary));
    } catch (error) {
      fill(outcome, notice("error", h("strong", {}, `${file.name}: `), /** @type {Error} */ (error).message));
    }
  };
  const save = attempt(() => download(PATH, undefined, { timeout: TIMEOUT_MS }));
  return h(
    "section",
    { class: "backup stack" },
    h("h2", {}, say("backup.backup")),
    h("p", { class: "facts" }, platform.storageAdvice()),
    h(
      "div",
      { class: "actions" },
      button(say("backup.save_backup"), save),
      fileButton(say("backup.restore_backup"), restore),
    ),
    outcome,
  );
}

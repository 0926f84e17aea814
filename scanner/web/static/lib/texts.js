// The page's texts, in the language of this phone. They come from the catalogues, by way of /texts.js.

import { remember, remembered } from "./memory.js";

/**
 * @typedef {object} Catalogue
 * @property {string} name
 * @property {Record<string, Record<string, string>>} page
 * @property {Record<string, Record<string, string>>} word
 * @property {{singular: number[], joiners: Record<string, string[]>}} grammar
 */

const CHOICE = "language";

/** @type {Record<string, Catalogue>} */
const catalogues = Reflect.get(globalThis, "CATALOGUES");

const codeOf = (/** @type {string} */ tag) => tag.split("-")[0];

/** As chosen, or else the first of the phone's own that we speak. */
export const language =
  [remembered(CHOICE) ?? "", ...navigator.languages].map(codeOf).find((code) => code in catalogues) ?? "en";

/** For dates and numbers: with the phone's region, if it has one for this language. */
export const locale = navigator.languages.find((tag) => codeOf(tag) === language) ?? language;

export const languages = Object.entries(catalogues).map(([code, { name }]) => [code, name]);

const { page, word, grammar } = catalogues[language];

/** @param {string} code */
export function switchLanguage(code) {
  remember(CHOICE, code);
  location.reload();
}

/**
 * A text of page.toml, as in "home.games". Of the catalogue's notation it knows capitals, lists and plurals.
 * @param {string} key
 * @param {Record<string, any>} [fills]
 */
export function say(key, fills = {}) {
  const [section, name] = key.split(".");
  return page[section][name].replace(/\{(\w+)(?::([^}]*))?\}/g, (_, placeholder, style = "") => {
    const text = styled(fills[placeholder.toLowerCase()], style);
    return placeholder === placeholder.toLowerCase() ? text : capitalised(text);
  });
}

/** @type {(table: string, id: string) => string} */
export const wordFor = (table, id) => word[table][id] ?? id;

export const capitalised = (/** @type {string} */ text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(value: any, style: string) => string} */
function styled(value, style) {
  if (style.startsWith("@")) return wordFor(style.slice(1), value);
  if (style.includes("|")) {
    const [singular, plural, forNone] = style.split("|");
    const form =
      (value === 0 ? forNone : undefined) ?? (grammar.singular.includes(value) ? singular : plural);
    return form.replace("#", value.toLocaleString(locale));
  }
  if (!style) return String(value);
  const [between, beforeLast] = grammar.joiners[style];
  return [value.slice(0, -1).join(between), ...value.slice(-1)].filter(Boolean).join(beforeLast);
}

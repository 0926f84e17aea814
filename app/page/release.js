// A release is one page and the files that it lists. app/builder/page.py writes the list into the page.

/**
 * @typedef {{ url: string, part: string, size: number, sha256: string }} ReleaseFile
 * @typedef {object} Release
 * @property {string} version
 * @property {ReleaseFile[]} files in the order in which they are needed
 * @property {Record<string, string>} folders by what they hold
 * @property {Record<string, string>} packages the part of each Python package that is loaded later
 */

export const ROOT = new URL(".", location.href).href;

/**
 * With whole addresses. Throws if the page is not ours, as that of a hotel's Wi-Fi is not.
 * @param {Document} page
 * @returns {Release}
 */
export function releaseOf(page) {
  /** @type {Release} */
  const release = JSON.parse(page.getElementById("release")?.textContent ?? "");
  for (const file of release.files) file.url = ROOT + file.url;
  for (const name in release.folders) release.folders[name] = ROOT + release.folders[name];
  return release;
}

/** @param {string} html */
export const releaseIn = (html) => releaseOf(new DOMParser().parseFromString(html, "text/html"));

export const RUNNING = releaseOf(document);

// Taking back an edit of a design, without touching those made since.

/** @type {WeakMap<object, number[]>} */
const cutOff = new WeakMap();

/**
 * What a − has cut off a street or a row of values, for a + to bring back.
 * @param {object} holder
 */
export function spares(holder) {
  const known = cutOff.get(holder) ?? [];
  cutOff.set(holder, known);
  return known;
}

/**
 * Give each entry of a section its old value again, unless it has been edited since. Says whether any came back.
 * @param {Record<string, unknown>} section
 * @param {Record<string, unknown>} before
 * @param {Record<string, unknown>} after
 */
export function restoreUnedited(section, before, after) {
  /** @type {(one: unknown, other: unknown) => boolean} */
  const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
  const keys = Object.keys(before).filter(
    (key) => !same(before[key], after[key]) && same(section[key], after[key]),
  );
  for (const key of keys) section[key] = before[key];
  return keys.length > 0;
}

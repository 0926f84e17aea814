/** @typedef {{ id: string, kind: string, street: number, number: number }} Field */

export const ROUNDABOUT = "O";

/**
 * The ids of the fences that come with roundabouts. They are not entered, so they go when their roundabout does.
 * @param {Field[]} fields
 * @param {(id: string) => string} valueIn
 */
export function roundaboutFences(fields, valueIn) {
  const roundabouts = fields.filter(({ kind, id }) => kind === "lot" && valueIn(id) === ROUNDABOUT);
  /** @param {Field} fence after the lot of its number */
  const isBesideOne = (fence) =>
    roundabouts.some(
      ({ street, number }) => street === fence.street && [number - 1, number].includes(fence.number),
    );
  return fields.filter((field) => field.kind === "fence" && isBesideOne(field)).map(({ id }) => id);
}

// Reading offers, as `pbem/reports/page/offers.py` packs them.

/** @param {Offer} offer */
export const leadsOn = (offer) => offer.kind === "segment" || offer.kind === "force";

/** @param {Offer} offer */
export const isPlace = (offer) => offer.kind === "move" && offer.hex !== undefined;

/**
 * A line as the page compares it with an offer's.
 * @param {string} line
 */
export const bare = (line) =>
  line
    .replace(/(^|\s)#.*/, "")
    .trim()
    .replace(/\s+/g, " ")
    .toLowerCase();

/** @param {string} line */
export const verbOf = (line) => bare(line).split(" ")[0];

/**
 * Spell out the rows that stand for many moves. A choice is unpacked once, when first needed.
 * @param {Choice} choice
 * @param {(hex: Hex) => string} label
 */
export function unpacked(choice, label) {
  for (const [words, remark, units, warnings, ways] of choice.runs.splice(0)) {
    for (const way of ways) {
      const hex = Array.isArray(way) ? way[way.length - 1] : way;
      const path = Array.isArray(way) ? way : undefined;
      choice.offers.push({
        lines: [words + label(hex)],
        kind: "move",
        remark,
        units,
        warnings,
        hex,
        path,
      });
    }
  }
  return choice;
}

/**
 * The move and the shot that an offer would make.
 * @param {Offer} offer
 * @param {Hex | undefined} start
 * @returns {Trail[]}
 */
export function routeOf(offer, start, kind = "surface") {
  if (offer.hex === undefined || start === undefined) return [];
  const path = [start, ...(offer.path ?? (offer.kind === "move" ? [offer.hex] : []))];
  const move = { side: "", kind, hexes: path };
  const shot = { side: "", kind: "attack", hexes: [path[path.length - 1], offer.hex] };
  return offer.kind === "attack" ? [move, shot] : [move];
}

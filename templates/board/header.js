// The line above the board, which says where the game stands, and the hint that floats over it.

import { el, fill, part } from "./dom.js";
import { isPlace } from "./offers.js";

/** @typedef {import("./table.js").Table} Table */

/** @param {Table} table */
export function drawHeader(table) {
  const { scene, game, step, last } = table;
  const { orders, sides, result, practice, seats } = game;
  const owed = orders?.waiting.includes(orders.side);
  const others = orders?.waiting.map((side) => sides[side]).join(" and ");
  const turn = owed ? "your orders are due" : others && `waiting for ${others}`;
  const duty = orders && [sides[orders.side], turn].filter(Boolean).join(": ");
  const state = step >= last && (result || duty);
  fill(
    part("when"),
    (step <= last && table.timeline.phase(step)) ||
      [scene.when, scene.phase].filter(Boolean).join(" · "),
  );
  fill(part("state"), [state || game.title, practice && "practice"].filter(Boolean).join(" · "));
  part("state").className = owed ? "due" : "";
  const replay = seats && el("a", { href: "replay", target: "_blank" }, "Replay");
  fill(part("menu"), replay, seats?.lobby && el("a", { href: ".." }, "Games"));
  fill(part("hint"), hintOf(table));
}

/** @param {Table} table */
function hintOf(table) {
  const tap = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";
  const { pointing, game } = table;
  if (!pointing || game.result) return "";
  const { aim, proposed, planner } = pointing;
  if (proposed.length)
    return proposed.length === 1 ? `${tap} it again to order it` : "Choose from the list";
  if (planner.block.lines.length && !planner.choices.length && !planner.check.errors.length)
    return `Press ${game.seats?.copy === false ? "Play" : "Copy orders"} when you are ready`;
  const acting = planner.choices.some(({ level }) => level);
  if (!game.ground)
    return acting && !pointing.spot ? `${tap} a ship or an enemy to see what can be done` : "";
  const parts = [
    aim.some(isPlace) && "a green hex",
    aim.some(({ kind }) => kind === "attack") && "a ringed target",
  ];
  const risky = aim.some((offer) => isPlace(offer) && offer.warnings?.length)
    ? "; stripes mean a warning"
    : "";
  if (parts.some(Boolean)) return `${tap} ${parts.filter(Boolean).join(" or ")}${risky}`;
  if (aim.some((offer) => offer.hex === undefined && offer.target))
    return `${tap} a zone, or choose from the list`;
  const colour = table.livery(planner.orders.side) === "first" ? "blue" : "red";
  return acting ? `${tap} a ${colour} counter to give it orders` : "";
}

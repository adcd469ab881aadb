// What is drawn over the position: past moves, planned ones, and the offers in hand.

/**
 * @param {string} line
 * @param {Map<Hex, string>} labels
 * @returns {Marks["placed"]}
 */
function placeOf(line, labels) {
  const [, name, label] = /^\s*\S+ (\S+).* at (\S+)\s*$/.exec(line) ?? [];
  const [hex] = (label && [...labels].find(([, each]) => each === label)) || [];
  return hex === undefined ? [] : [[hex, name]];
}

/**
 * @param {import("./table.js").Table} table
 * @returns {Marks}
 */
export function marksOf({ pointing, rings, step, last, game, scene, seen, labels }) {
  const trails = step > last ? game.steps.flatMap((each) => each.trails) : game.steps[step].trails;
  const quiet = {
    trails,
    rings,
    plans: [],
    offers: [],
    shown: [],
    active: [],
    ordered: [],
    placed: [],
    spot: seen,
  };
  if (!pointing) return quiet;
  const { planner, aim, active, spot, hovered, proposed } = pointing;
  const plans = planner.check.trails;
  const words = new Set(
    planner.block.lines
      .filter((line) => planner.level(line) < 3)
      .flatMap((line) => line.trim().split(" ")),
  );
  const moved =
    planner.trial.length || pointing.focus
      ? undefined
      : plans.findLast(({ kind }) => kind !== "attack");
  const hex = scene.counters[active[0]]?.hex;
  return {
    ...quiet,
    trails: aim.length || plans.length ? [] : trails,
    plans,
    offers: aim,
    shown: hovered.length ? hovered : proposed.slice(0, 1),
    active,
    start: moved && (hex === undefined || planner.movedLast) ? moved.hexes.at(-1) : hex,
    ordered: Object.keys(scene.counters).filter(
      (name) => words.has(name) || words.has(scene.counters[name].duty),
    ),
    placed: planner.block.lines.flatMap((line) =>
      planner.level(line) ? [] : placeOf(line, labels),
    ),
    spot,
  };
}

// What is drawn over the position: past moves, planned ones, and the offers in hand.

/**
 * @param {import("./table.js").Table} table
 * @returns {Marks}
 */
export function marksOf({ pointing, rings, step, last, game, scene, seen }) {
  const trails = step > last ? game.steps.flatMap((each) => each.trails) : game.steps[step].trails;
  const quiet = { trails, rings, plans: [], offers: [], shown: [], active: [], ordered: [], spot: seen };
  if (!pointing) return quiet;
  const { planner, aim, active, spot, hovered, proposed } = pointing;
  const plans = planner.check.trails;
  const words = new Set(planner.block.lines.filter((line) => planner.level(line) < 3).flatMap((line) => line.trim().split(" ")));
  const moved = planner.trial.length || pointing.focus ? undefined : plans.findLast(({ kind }) => kind !== "attack");
  const hex = scene.counters[active[0]]?.hex;
  return {
    ...quiet,
    trails: aim.length || plans.length ? [] : trails,
    plans,
    offers: aim,
    shown: hovered.length ? hovered : proposed.slice(0, 1),
    active,
    start: moved && (hex === undefined || planner.movedLast) ? moved.hexes.at(-1) : hex,
    ordered: Object.keys(scene.counters).filter((name) => words.has(name) || words.has(scene.counters[name].duty)),
    spot,
  };
}

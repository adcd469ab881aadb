// The position at each step. A step holds only what differs from the one before.

const KEYED = ["units", "counters", "rosters", "rows"];
const EVERY = 50; // steps, a whole scene is kept

/** @param {Record<string, any[] | null>} packed */
function unitsOf(packed) {
  const units = Object.entries(packed).map(([name, row]) => {
    const [side, type, hex, status, notes, values, supplies] = row ?? [];
    return [name, row && { name, side, type, hex, status, notes, values, supplies }];
  });
  return Object.fromEntries(units);
}

/**
 * @param {Scene} scene
 * @param {Step} step
 * @returns {Scene}
 */
function patched(scene, { patch }) {
  /** @type {Record<string, any>} */
  const next = { ...scene, ...patch };
  for (const key of KEYED.filter((each) => each in patch)) {
    const fresh = key === "units" ? unitsOf(next.units) : next[key];
    const entries = Object.entries({ .../** @type {any} */ (scene)[key], ...fresh });
    next[key] = Object.fromEntries(entries.filter(([, value]) => value));
  }
  return /** @type {Scene} */ (next);
}

export class Timeline {
  /** @param {Step[]} steps */
  constructor(steps) {
    this.steps = steps;
    this.kept = [patched(/** @type {Scene} */ ({}), steps[0])];
  }

  /** @param {number} index */
  scene(index) {
    const { kept, steps } = this;
    const stage = Math.floor(index / EVERY);
    while (kept.length <= stage) {
      const from = (kept.length - 1) * EVERY;
      kept.push(steps.slice(from + 1, from + EVERY + 1).reduce(patched, kept[kept.length - 1]));
    }
    return steps.slice(stage * EVERY + 1, index + 1).reduce(patched, kept[stage]);
  }

  /**
   * The step that holds an event.
   * @param {number} event
   */
  holding(event) {
    return this.steps.findLastIndex((_, n) => !n || this.steps[n - 1].event < event);
  }

  /**
   * The phase in which a step was played, where it or an earlier one names it.
   * @param {number} index
   */
  phase(index) {
    const { entries } = this.steps[index];
    const first = entries.findLastIndex(([, style]) => style !== "phase");
    const before = [
      ...this.steps.slice(0, index).flatMap((step) => step.entries),
      ...entries.slice(0, first < 0 ? undefined : first),
    ];
    const phases = before.filter(([, style]) => style === "phase").map(([, , text]) => text);
    const turn = phases.findLast((text) => text.startsWith("Turn "));
    return [...new Set([turn, phases.at(-1)])].filter(Boolean).join(" · ");
  }
}

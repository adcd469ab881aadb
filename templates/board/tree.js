// The adviser of a file. All its offers were worked out when it was made, so it can only follow
// the lines of the block through them, and strike out what those lines have used up.

import { grouped, overlap } from "./lists.js";
import { bare, routeOf, unpacked, verbOf } from "./offers.js";

const DEEDS = 3; // the level of what one force does
const BORROWED = "The odds are those from a nearby hex. Add the line `check` to be sure.";
const UNTRIED =
  "This was worked out for other units, and may be refused. Add the line `check` to be sure.";

/** @implements {Adviser} */
export class Tree {
  /**
   * @param {Orders} orders
   * @param {(hex: Hex) => string} label
   * @param {Scene} scene
   */
  constructor(orders, label, scene) {
    this.choices = (orders.tree ?? []).map((choice) => unpacked(choice, label));
    this.levels = orders.levels;
    this.label = label;
    this.scene = scene;
  }

  /** @type {Adviser["offers"]} */
  async offers(lines, level) {
    const { choices } = this.follow(lines);
    return level ? choices.filter((choice) => choice.level === level) : choices;
  }

  /** @type {Adviser["check"]} */
  async check(lines) {
    const { trails, warnings } = this.follow(lines);
    return { errors: [], warnings, trails };
  }

  /** @param {string[]} lines */
  follow(lines) {
    const routine = this.choices.filter((choice) => !choice.level);
    const taken = new Map(routine.map((choice) => [choice, this.takenFrom(choice, lines)]));
    /** @param {string} kind */
    const spent = (kind) =>
      routine
        .filter((c) => c.spends?.includes(kind))
        .flatMap((c) => taken.get(c) ?? [])
        .flatMap((offer) => offer.units ?? []);
    const left = routine.map((choice) =>
      without(remaining(choice, taken.get(choice) ?? []), spent(choice.kind)),
    );
    const sequence = this.choices.filter((choice) => choice.level);
    const busy = sequence.flatMap((choice) => spent(choice.kind));
    const { open, trails, warnings } = this.walk(sequence, lines, busy);
    const moving = open.flatMap((choice) => choice ?? []).reverse();
    const activated = lines.flatMap((line) => (this.levels[verbOf(line)] ? this.named(line) : []));
    const free = left.map((choice) =>
      choice.spends?.some((kind) => sequence.some((c) => c.kind === kind))
        ? without(choice, activated)
        : choice,
    );
    return {
      choices: [...free, ...moving].filter((choice) => choice.offers.length),
      trails,
      warnings,
    };
  }

  /**
   * @param {Choice} choice
   * @param {string[]} lines
   */
  takenFrom(choice, lines) {
    const given = grouped(lines, bare);
    /** @param {Offer} offer */
    const times = (offer) =>
      Math.min(...offer.lines.map((line) => given.get(bare(line))?.length ?? 0));
    return choice.offers.flatMap((offer) => Array(times(offer)).fill(offer));
  }

  /**
   * The units that a line names.
   * @param {string} line
   */
  named(line) {
    const words = bare(line).split(" ");
    return Object.keys(this.scene.counters).filter((name) => words.includes(name.toLowerCase()));
  }

  /**
   * Go through the lines that are carried out in order, keeping the choice open at each level.
   * @param {Choice[]} sequence
   * @param {string[]} lines
   * @param {string[]} busy
   */
  walk(sequence, lines, busy) {
    /** @type {(Choice | undefined)[]} */
    const open = [];
    /** @type {Trail[]} */
    const trails = [];
    /** @type {Remark[]} */
    const warnings = [];
    /** @type {Hex | undefined} */
    let at;
    let kind = "surface";
    /** @type {Offer[]} what the segment's forces have done so far */
    let deeds = [];
    for (const choice of sequence) open[choice.level] = without(choice, busy);
    lines.forEach((line, index) => {
      const level = this.levels[verbOf(line)];
      const choice = open[level];
      if (!level || !choice) return;
      const offer = this.match(choice, line);
      open.length = level + 1;
      open[level] = level === DEEDS ? this.after(choice, line, offer) : passed(choice, offer);
      if (level === 1) deeds = [];
      if (offer?.next)
        open[level + 1] = fitting(without(unpacked(offer.next, this.label), busy), deeds);
      if (offer?.kind === "force")
        [at, kind] = [offer.hex, this.scene.counters[offer.units?.[0] ?? ""]?.kind ?? kind];
      if (offer && level === DEEDS) {
        deeds.push(offer);
        const route = routeOf(offer, at, kind);
        trails.push(...route);
        at = route[0]?.hexes.at(-1) ?? at;
        for (const warning of offer.warnings ?? []) warnings.push([index + 1, warning]);
      }
    });
    return { open, trails, warnings };
  }

  /**
   * The offer that a line takes. A force of the player's own choosing borrows the moves and
   * attacks of the smallest offered force that holds it.
   * @param {Choice} choice
   * @param {string} line
   * @returns {Offer | undefined}
   */
  match(choice, line) {
    const exact = choice.offers.find(
      (offer) => offer.lines.length === 1 && bare(offer.lines[0]) === bare(line),
    );
    const units = exact ? [] : this.named(line);
    const forces = choice.offers.filter(
      (offer) => offer.kind === "force" && overlap(offer.units, units),
    );
    /** @param {Offer} offer */
    const misfit = ({ units: own = [] }) =>
      own.length + 100 * units.filter((name) => !own.includes(name)).length;
    const [like] = forces.sort((a, b) => misfit(a) - misfit(b));
    if (!like?.next) return exact;
    const next = unpacked(like.next, this.label);
    const offers = next.offers.map((offer) =>
      offer.odds ? { ...offer, odds: [], warnings: [UNTRIED] } : offer,
    );
    return { ...like, units, next: { ...next, offers, prompt: "" } };
  }

  /**
   * What a force can still do: the attacks that begin with this move, or the moves after this attack.
   * @param {Choice} choice
   * @param {string} line
   * @param {Offer | undefined} taken
   * @returns {Choice | undefined}
   */
  after(choice, line, taken) {
    const withdrawal = !taken?.path && choice.withdrawals?.[verbOf(line)];
    if (withdrawal) return unpacked(withdrawal, this.label);
    const offers = choice.offers.flatMap((offer) => {
      const [first, ...rest] = offer.lines;
      const shot = {
        ...offer,
        lines: rest,
        path: undefined,
        warnings: offer.warnings?.filter((each) => each === UNTRIED),
      };
      if (rest.length && bare(first) === bare(line)) return [shot];
      const near = taken?.kind === "move" && offer.also?.includes(taken.hex ?? Number.NaN);
      return near ? [{ ...shot, remark: BORROWED }] : [];
    });
    const once = offers.filter(
      (offer, n) => offers.findIndex((each) => each.lines[0] === offer.lines[0]) === n,
    );
    return { ...choice, prompt: "", offers: once, withdrawals: {} };
  }
}

/**
 * @param {Choice} choice
 * @param {string[]} units
 */
function without(choice, units) {
  const free = (/** @type {Offer} */ offer) =>
    offer.kind === "segment" || !overlap(offer.units, units);
  return { ...choice, offers: choice.offers.filter(free) };
}

/**
 * What is left of a choice that is carried out in order, once one of its offers is taken.
 * @param {Choice} choice
 * @param {Offer | undefined} taken
 */
function passed(choice, taken) {
  if (!taken) return choice;
  if (taken.kind === "end") return undefined;
  const offers = choice.offers.filter((offer) => offer !== taken);
  return without(
    fitting({ ...choice, offers }, [taken]),
    taken.kind === "force" ? (taken.units ?? []) : [],
  );
}

/**
 * What is left of any other choice. With no unit, the default or a `whole` answer stands alone.
 * @param {Choice} choice
 * @param {Offer[]} taken
 */
function remaining(choice, taken) {
  const whole = (/** @type {Offer} */ offer) =>
    (offer.default || offer.whole) && !offer.units?.length;
  if (!taken.length) return fitting(choice, []);
  if (!choice.several || taken.some(whole)) return { ...choice, offers: [] };
  const offers = choice.offers.filter(
    (offer) => (offer.again || !taken.includes(offer)) && !whole(offer),
  );
  return fitting({ ...choice, offers }, taken);
}

/**
 * The choice with the offers that fit now, each with what is left of the things that it uses.
 * @param {Choice} choice
 * @param {Offer[]} taken
 * @returns {Choice}
 */
function fitting(choice, taken) {
  const used = grouped(
    taken.flatMap((offer) => offer.uses ?? []),
    ([what]) => what,
  );
  const offers = choice.offers.flatMap((offer) => {
    /** @type {Offer["uses"]} */
    const uses = offer.uses?.map(([what, amount, stock, shown]) => {
      const left = (used.get(what) ?? []).reduce((sum, use) => sum - use[1], stock);
      return [what, amount, left, shown];
    });
    if (!uses) return offer;
    return uses.every(([, amount, left]) => amount <= left) ? { ...offer, uses } : [];
  });
  return { ...choice, offers };
}

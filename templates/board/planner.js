// Writing orders by taking offers. A segment or a force is only on trial, and not yet in the
// block, until something is ordered under it.

import { overlap } from "./lists.js";
import { leadsOn, verbOf } from "./offers.js";
import { Refusal } from "./server.js";

export class Planner {
  /** @type {Offer[]} */
  trial = [];
  below = 0; // the lines of the block that come after the place for new ones
  /** @type {Choice[]} */
  choices = [];
  /** @type {Check} */
  check = { errors: [], warnings: [], trails: [] };
  /** @type {Choice | undefined} the one that is owed now, as it is before any line */
  owed;
  /** @type {Offer | undefined} the force whose orders are being given */
  force;
  latest = ""; // the line that was last added
  asked = 0;

  /**
   * @param {Orders} orders
   * @param {Adviser} adviser
   * @param {import("./block.js").Block} block
   */
  constructor(orders, adviser, block) {
    this.orders = orders;
    this.adviser = adviser;
    this.block = block;
  }

  /** @param {string} line */
  level(line) {
    return this.orders.levels[verbOf(line)] ?? 0;
  }

  /**
   * @param {number} below
   * @param {Offer[]} trial
   */
  above(below = this.below, trial = this.trial) {
    const { lines } = this.block;
    return [...lines.slice(0, lines.length - below), ...trial.flatMap((offer) => offer.lines)];
  }

  /**
   * @param {number} below
   * @param {Offer[]} trial
   */
  offered(below, trial) {
    const last = trial.at(-1);
    return this.adviser.offers(this.above(below, trial), last ? this.level(last.lines[0]) + 1 : 0);
  }

  async refresh() {
    const asked = ++this.asked;
    try {
      const [first, all, check] = await Promise.all([
        this.adviser.offers([], 0),
        this.offered(this.below, this.trial),
        this.adviser.check(this.block.lines),
      ]);
      if (asked !== this.asked) return;
      // Further up the block, the next segment has been written already.
      const choices = all.filter(({ level }) => !this.below || level !== 1);
      Object.assign(this, { owed: first.find((choice) => choice.now), choices, check });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.check = { ...this.check, errors: error.errors };
    }
  }

  /** The choice of what the active force does next, if it has one. */
  get deeds() {
    return this.choices.find(
      (choice) => choice.level > 2 && choice.offers.some(({ kind }) => kind !== "end"),
    );
  }

  /** The active force has been given orders already. */
  get movedLast() {
    return this.level(this.above().at(-1) ?? "") > 2;
  }

  /** A segment has been begun, and could take more orders. */
  get inSegment() {
    return this.choices.some((choice) => choice.level > 1);
  }

  /**
   * @param {Offer[]} trial
   * @param {number} below
   */
  attempt(trial, below = this.below) {
    Object.assign(this, { trial, below, force: trial.find((offer) => offer.kind === "force") });
    return this.refresh();
  }

  /** @param {Offer} offer */
  take(offer) {
    return leadsOn(offer) ? this.attempt([...this.trial, offer]) : this.add(offer.lines);
  }

  /**
   * Lines that are carried out in order go under those on trial. Others go above them all.
   * @param {string[]} added
   */
  add(added) {
    const { lines } = this.block;
    if (added.some((line) => this.level(line))) {
      const fresh = [...this.trial.flatMap((offer) => offer.lines), ...added];
      const indented = fresh.map((line) => " ".repeat(Math.max(this.level(line) - 1, 0)) + line);
      lines.splice(lines.length - this.below, 0, ...indented);
    } else {
      const known = added.every((line) => verbOf(line) in this.orders.levels);
      const first = known
        ? lines.findIndex((line) => this.level(line) || !(verbOf(line) in this.orders.levels))
        : -1;
      lines.splice(first < 0 ? lines.length : first, 0, ...added);
      this.below = 0;
    }
    this.block.write(lines.join("\n"));
    this.trial = [];
    this.latest = added.at(-1) ?? "";
    return this.refresh();
  }

  /**
   * The orders in the block that name any of these, each as its first line and the one after it.
   * @param {string[]} names
   */
  given(names) {
    const { lines } = this.block;
    return lines.flatMap((line, first) => {
      const level = this.level(line);
      if (level > 2 || !overlap(line.trim().split(/\s+/), names)) return [];
      const next = lines.findIndex((each, n) => n > first && (!level || this.level(each) <= level));
      return { first, next: next < 0 ? lines.length : next };
    });
  }

  /**
   * A segment that is left with nothing in it goes too.
   * @param {{first: number, next: number}} order
   */
  remove({ first, next }) {
    const { lines } = this.block;
    const emptied = this.level(lines[first - 1] ?? "") === 1 && this.level(lines[next] ?? "") < 2;
    this.block.write([...lines.slice(0, first - Number(emptied)), ...lines.slice(next)].join("\n"));
  }

  /**
   * The forces that hold any of these units: in the segment being written, in one further up the
   * block, or in a new one.
   * @param {string[]} names
   */
  async ways(names) {
    const { lines } = this.block;
    const ends = lines.flatMap((line, n) =>
      n && this.level(line) === 1 ? [lines.length - n] : [],
    );
    /** @type {Way[]} */
    const found = [];
    /** @type {(choices: Choice[], kind: string) => Offer[]} */
    const holding = (choices, kind) =>
      choices
        .flatMap((c) => c.offers)
        .filter((offer) => offer.kind === kind && overlap(offer.units, names));
    for (const below of [0, ...ends]) {
      const choices = await (below
        ? this.adviser.offers(this.above(below, []), 2)
        : this.offered(0, []));
      found.push(...holding(choices, "force").map((force) => ({ below, via: [], force })));
      for (const segment of below ? [] : holding(choices, "segment")) {
        found.push(
          ...holding(await this.offered(0, [segment]), "force").map((force) => ({
            below,
            via: [segment],
            force,
          })),
        );
      }
    }
    return found;
  }

  /**
   * The block as it is sent. If it leaves out what is owed first, `pass` gives that its default.
   * @param {string[]} more
   */
  whole(more = []) {
    const lines = [...this.block.lines, ...more];
    const verbs = lines.map(verbOf).filter(Boolean);
    const { owed } = this;
    const plain = verbs.every((verb) => verb in this.orders.levels);
    const skipped = owed && !owed.level && plain && !overlap(verbs, owed.verbs);
    return skipped || !verbs.length ? ["pass", ...lines] : lines;
  }
}

// A choice in the Orders tab: what has been answered so far, and the offers that are left.

import { offerButton } from "./cards.js";
import { button, el, folding, prose } from "./dom.js";
import { grouped } from "./lists.js";
import { isPlace, leadsOn, verbOf } from "./offers.js";
import { subjectOf } from "./pointing.js";

/** @typedef {import("./table.js").Table} Table */
/** @typedef {import("./pointing.js").Pointing} Pointing */

const MOST_LISTED = 7; // a longer choice shows only its first few offers, and the rest by unit
export const FIRST_FEW = 3;

const AHEAD =
  "You can order your moves now too. But dice and detection come first, so leave them out if you want to see those before you choose targets.";

export class Lists {
  /**
   * @param {Table} table
   * @param {Pointing} pointing
   */
  constructor(table, pointing) {
    this.table = table;
    this.pointing = pointing;
    this.planner = pointing.planner;
  }

  /**
   * @param {Offer} offer
   * @param {Record<string, unknown>} attributes
   */
  offer(offer, attributes = {}) {
    const { table, pointing } = this;
    const pointerenter = () => table.hover([offer]);
    const pointerleave = () => table.hover([]);
    const base = isPlace(offer) && table.scene.places?.find(({ hex }) => hex === offer.hex);
    const named = base && !offer.remark ? { ...offer, remark: base.name } : offer;
    const take = () => table.act(() => pointing.take(offer));
    return offerButton(named, take, { pointerenter, pointerleave, ...attributes });
  }

  /**
   * Lines of the block, with a button that takes them out.
   * @param {{first: number, next: number}} order
   */
  given(order) {
    const { planner, pointing, table } = this;
    const remove = () => {
      planner.remove(order);
      return pointing.release();
    };
    const lines = el("pre", {}, planner.block.lines.slice(order.first, order.next).join("\n"));
    return el(
      "div",
      { class: "given" },
      lines,
      button("Take back", () => table.act(remove)),
    );
  }

  /** @param {Choice} choice */
  choice(choice) {
    const { planner } = this;
    const later = !choice.level && choice.kind !== planner.owed?.kind;
    const next = choice.level === 1 && planner.inSegment;
    const stocks = choice.offers
      .flatMap((offer) => offer.uses ?? [])
      .filter(([, , , shown]) => shown);
    const left = new Set(stocks.map(([what, , stock]) => `${what} left: ${stock}`));
    const title = next ? `next ${choice.heading}` : choice.heading;
    const summary = [
      el("b", { class: "kind" }, title),
      [...left].map((words) => el("span", { class: "tag" }, words)),
      el("span", { class: "remark" }, prose(this.prompt(choice))),
    ];
    const answers = planner.block.lines.flatMap((line, first) =>
      !choice.level && choice.verbs.includes(verbOf(line))
        ? this.given({ first, next: first + 1 })
        : [],
    );
    return folding(`${title} ${later}`, !later && !next, summary, () => [
      answers,
      this.list(choice),
    ]);
  }

  /**
   * A prompt is written for the moment of its choice, so a choice that is ahead gets other words.
   * @param {Choice} choice
   */
  prompt({ level, prompt }) {
    const { planner, table } = this;
    if (level === 1 && planner.inSegment) return "You can order it now too.";
    if (level === 1 && planner.owed?.level === 0) return AHEAD;
    return level === 2 && !table.game.ground ? "Choose one for each ship and helicopter." : prompt;
  }

  /** @param {Choice} choice */
  list({ kind, offers: all }) {
    const offers = all.filter(({ topic }) => !topic);
    const topics = grouped(
      all.filter(({ topic }) => topic),
      ({ topic }) => topic ?? "",
    );
    const plain = offers.filter((offer) => offer.kind !== "move");
    const short = plain.length <= MOST_LISTED || plain.some(leadsOn);
    /** @param {Offer} offer */
    const always = (offer) => offer.kind === "end" || (offer.default && !offer.units?.length);
    const shown = plain.filter((offer, n) => short || n < FIRST_FEW || always(offer));
    const subjects = grouped(
      offers.filter((offer) => !shown.includes(offer)),
      subjectOf,
    );
    /** @param {Offer[]} some */
    const needsOwnList = (some) =>
      some.some((offer) => offer.kind === "move") || (some.length > 1 && some[0].units);
    const chips = [...subjects]
      .filter(([, some]) => needsOwnList(some))
      .map(([subject, some]) => {
        const narrow = () => this.table.act(() => this.pointing.narrow(kind, subject));
        return button(some.some(isPlace) ? `${subject} →` : subject, narrow);
      });
    const singles = [...subjects.values()].filter((some) => !needsOwnList(some)).flat();
    const folds = [...grouped(singles, (offer) => verbOf(offer.lines[0]))].map(([verb, some]) => {
      const buttons = () => some.map((offer) => this.offer(offer));
      const begun = shown.some(({ lines }) => verbOf(lines[0]) === verb);
      const summary = [`${some.length} ${begun ? "more" : "choices"} for `, el("code", {}, verb)];
      return some.length > 2 ? folding(`${kind} ${verb}`, false, summary, buttons) : buttons();
    });
    return [
      shown.map((offer) => this.offer(offer)),
      chips.length > 0 && el("div", { class: "chips" }, el("span", {}, "More for"), chips),
      folds,
      [...topics].map(([topic, some]) =>
        folding(`${kind} ${topic}`, false, topic, () => some.map((offer) => this.offer(offer))),
      ),
    ];
  }
}

// The Orders tab: what has been pointed at, the active force, and each choice with its offers.

import { card, offerButton, unitRow } from "./cards.js";
import { button, el, folding, prose } from "./dom.js";
import { lineForm } from "./form.js";
import { grouped } from "./lists.js";
import { drawNews, drawResults } from "./news.js";
import { isPlace, leadsOn, verbOf } from "./offers.js";
import { drawStack } from "./panel.js";
import { subjectOf } from "./pointing.js";

const MOST_LISTED = 7; // a longer choice shows only its first few offers, and the rest by unit
const FIRST_FEW = 3;

export class OrdersTab {
  /**
   * @param {import("./table.js").Table} table
   * @param {import("./pointing.js").Pointing} pointing
   */
  constructor(table, pointing) {
    this.table = table;
    this.pointing = pointing;
    this.planner = pointing.planner;
    this.form = lineForm(this.planner.orders.forms, (line) =>
      table.act(() => this.planner.add([line])),
    );
  }

  draw() {
    const { planner, pointing } = this;
    const { spot, focus } = pointing;
    const aimed = pointing.proposed;
    if (spot && aimed.length) return this.proposal(spot, aimed);
    const own = spot?.names.some((name) => pointing.active.includes(name));
    const looked = spot && !own && this.looked(spot);
    if (focus) return [looked, this.focused(focus.subject)];
    if (planner.trial.some(({ kind }) => kind === "force")) return [looked, this.force()];
    const { pending } = planner.orders;
    return [
      looked,
      planner.deeds && this.force(),
      !spot && !planner.block.lines.length && !planner.trial.length && drawNews(this.table.game),
      planner.orders.word &&
        el(
          "p",
          { id: "word" },
          "Dice are about to be rolled, and they wait for a message from you. ",
          prose("`pass` will do, and the green button gives it."),
        ),
      planner.trial.length > 0 && button("← Back", () => this.release()),
      planner.choices.map((choice) => choice.level < 3 && this.choice(choice)),
      !this.table.game.ground &&
        this.table.hasBoard &&
        folding("key", true, el("b", {}, "On the board"), () => this.table.picture.key()),
      drawResults(this.table.game),
      folding(
        "form",
        !planner.choices.length && !this.table.game.ground,
        el("b", {}, "Standing orders, press and other lines"),
        () => this.form,
      ),
      pending.length > 0 &&
        folding("pending", false, el("b", {}, "Already ordered"), () =>
          el("pre", {}, pending.join("\n")),
        ),
    ];
  }

  release() {
    return this.table.act(() => this.pointing.release());
  }

  /**
   * @param {Offer} offer
   * @param {Record<string, unknown>} attributes
   */
  offer(offer, attributes = {}) {
    const { table, pointing } = this;
    const pointerenter = () => table.hover([offer]);
    const pointerleave = () => table.hover([]);
    return offerButton(offer, () => table.act(() => pointing.take(offer)), {
      pointerenter,
      pointerleave,
      ...attributes,
    });
  }

  /**
   * @param {Spot} spot
   * @param {Offer[]} offers
   */
  proposal(spot, offers) {
    const list = offers.map((offer) => this.offer(offer, { class: "offer proposed" }));
    const theirs = spot.names.some(
      (name) =>
        !this.pointing.active.includes(name) &&
        this.table.scene.units[name]?.side === this.planner.orders.side,
    );
    const instead = () => this.table.act(() => this.pointing.pick(spot));
    const change = theirs && button("Give orders to the units there instead", instead);
    return drawStack(this.table, spot, [list, change]);
  }

  /** @param {Spot} spot */
  looked(spot) {
    const { pointing } = this;
    const choices = pointing
      .concerning(spot)
      .map((choice) => [el("h3", {}, choice.kind), this.list(choice)]);
    const here = pointing.ways.filter(({ force }) => spot.names.includes(force.units?.[0] ?? ""));
    const enemies = spot.names
      .flatMap((name) => this.table.scene.counters[name] ?? [])
      .filter(({ side }) => side !== this.planner.orders.side);
    const unseen = enemies.some(({ detected, kind }) => detected || kind === "air")
      ? ""
      : " Nothing here has been detected.";
    const safe =
      enemies.length > 0 &&
      this.planner.deeds &&
      el("p", { class: "warning" }, `Your force has no attack on this hex.${unseen}`);
    return drawStack(this.table, spot, [
      safe,
      this.given(spot),
      choices,
      here.length > 0 && el("h3", {}, "activate"),
      this.variants(here),
    ]);
  }

  /**
   * The orders that the player's units there already have.
   * @param {Spot} spot
   */
  given({ names }) {
    const { planner, pointing, table } = this;
    const own = names.filter((name) => table.scene.units[name]?.side === planner.orders.side);
    const groups = own.flatMap((name) => table.scene.counters[name]?.duty || []);
    return planner.given([...own, ...groups]).map((order) => {
      const remove = () => {
        planner.remove(order);
        return pointing.release();
      };
      const lines = planner.block.lines.slice(order.first, order.next);
      return el(
        "div",
        { class: "given" },
        el("pre", {}, lines.join("\n")),
        button("Take back", () => table.act(remove)),
      );
    });
  }

  /** @param {Way[]} ways */
  variants(ways) {
    const chips = ways.map((way) => {
      const follow = () => this.table.act(() => this.pointing.follow(way));
      const current = way.force.lines[0] === this.planner.force?.lines[0];
      return button(way.force.lines[0].replace(/^\S+ /, ""), follow, {
        "aria-pressed": String(current),
        "data-kind": "force",
      });
    });
    return el("div", { class: "chips" }, chips);
  }

  force() {
    const { planner, pointing, table } = this;
    const { force, deeds, trial } = planner;
    const offers = (deeds?.offers ?? planner.choices.flatMap((choice) => choice.offers)).filter(
      (offer) => !table.onMap(offer),
    );
    const ends = offers.filter(({ kind }) => kind === "end");
    const attacks = offers.filter(({ kind }) => kind !== "end");
    const units = (force?.units ?? []).flatMap((name) => table.scene.units[name] ?? []);
    const others = trial.length > 0 && pointing.ways.length > 1;
    const more = () => attacks.slice(FIRST_FEW).map((offer) => this.offer(offer));
    return card(
      force ? force.lines[0].replace(/^\S+ /, "") : "The active force",
      trial.length ? () => this.release() : null,
      el(
        "p",
        { class: "remark" },
        force && trial.length ? force.remark : prose(deeds?.prompt || "It can still do this:"),
      ),
      attacks.slice(0, FIRST_FEW).map((offer) => this.offer(offer)),
      attacks.length > FIRST_FEW &&
        folding("attacks", false, `${attacks.length - FIRST_FEW} more`, more),
      others && [el("h3", {}, "Forces in this hex"), this.variants(pointing.ways)],
      trial.length ? this.members() : units.map((unit) => unitRow(unit, table.livery(unit.side))),
      ends.map((offer) => this.offer(offer)),
    );
  }

  /** The units that could go together, each with a box to take it along or leave it behind. */
  members() {
    const { planner, pointing, table } = this;
    const { force, trial, below } = planner;
    const { counters, units } = table.scene;
    const chosen = force?.units ?? [];
    const alike = pointing.ways
      .flatMap((way) => way.force.units ?? [])
      .filter((name) => counters[name]?.kind === counters[chosen[0]]?.kind);
    const names = [...new Set([...alike, ...chosen])];
    const arrived = names.filter((name) => name in units);
    return arrived.map((name) => {
      const next = names.filter((each) => (each === name) !== chosen.includes(each));
      const lines = [[verbOf(force?.lines[0] ?? ""), ...next].join(" ")];
      const way = {
        below,
        via: trial.slice(0, -1),
        force: { lines, kind: "force", units: next, hex: force?.hex },
      };
      const change = () => table.act(() => pointing.follow(way));
      const box = el("input", {
        type: "checkbox",
        checked: chosen.includes(name),
        disabled: !next.length,
        change,
      });
      return el(
        "label",
        {},
        unitRow(units[name], table.livery(units[name].side), names.length > 1 && box),
      );
    });
  }

  /** @param {string} subject */
  focused(subject) {
    const { table, pointing } = this;
    const unit = table.scene.units[subject];
    const back = () => table.act(() => Object.assign(pointing, { focus: null, spot: null }));
    const listed = pointing.aim.filter((offer) => !table.onMap(offer));
    const once = listed.filter(
      (offer, n) => listed.findIndex((each) => `${each.lines}` === `${offer.lines}`) === n,
    );
    return card(
      subject,
      back,
      unit && unitRow(unit, table.livery(unit.side)),
      once.map((offer) => this.offer(offer)),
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
    const budget = [...new Set(stocks.map(([what, , stock]) => `${what} left: ${stock}`))].map(
      (words) => el("span", { class: "tag" }, words),
    );
    const title = next ? `next ${choice.kind}` : choice.kind;
    const summary = [
      el("b", { class: "kind" }, title),
      budget,
      el(
        "span",
        { class: "remark" },
        prose(next ? "You can order it now, to save a message." : choice.prompt),
      ),
    ];
    return folding(`${title} ${later}`, !later && !next, summary, () => this.list(choice));
  }

  /** @param {Choice} choice */
  list({ kind, offers }) {
    const plain = offers.filter((offer) => offer.kind !== "move");
    const short = plain.length <= MOST_LISTED || plain.some(leadsOn);
    const always = (/** @type {Offer} */ offer) =>
      offer.kind === "end" || (offer.default && !offer.units?.length);
    const shown = plain.filter((offer, n) => short || n < FIRST_FEW || always(offer));
    const rest = offers.filter((offer) => !shown.includes(offer));
    const subjects = [...grouped(rest, subjectOf)];
    const several = subjects.filter(
      ([, some]) =>
        some.some((offer) => offer.kind === "move") || (some.length > 1 && some[0].units),
    );
    const singles = subjects.filter((each) => !several.includes(each)).flatMap(([, some]) => some);
    const folds = [...grouped(singles, (offer) => verbOf(offer.lines[0]))].map(([verb, some]) =>
      folding(
        `${kind} ${verb}`,
        some.length <= 2,
        [el("code", {}, verb), ` ${some.length} more`],
        () => some.map((offer) => this.offer(offer)),
      ),
    );
    const chips = several.map(([subject, some]) => {
      const narrow = () => this.table.act(() => this.pointing.narrow(kind, subject));
      return button(some.some(isPlace) ? `${subject} →` : subject, narrow, {
        "data-kind": "subject",
      });
    });
    return [
      shown.map((offer) => this.offer(offer)),
      chips.length > 0 && el("div", { class: "chips" }, el("span", {}, "More for"), chips),
      folds,
    ];
  }
}

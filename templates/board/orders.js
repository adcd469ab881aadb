// The Orders tab: what has been pointed at, the active force, and then each choice.

import { card, offerButton, unitRow } from "./cards.js";
import { Lists } from "./choices.js";
import { button, el, folding, prose } from "./dom.js";
import { drawForce, drawWays } from "./force.js";
import { lineForm } from "./form.js";
import { drawNews, drawResults } from "./news.js";
import { isPlace } from "./offers.js";
import { drawStack } from "./panel.js";

const WORD = "Dice are about to be rolled, and they wait for a message from you. `pass` will do.";

export class OrdersTab {
  /**
   * @param {import("./table.js").Table} table
   * @param {import("./pointing.js").Pointing} pointing
   */
  constructor(table, pointing) {
    const { planner } = pointing;
    this.table = table;
    this.pointing = pointing;
    this.planner = planner;
    this.lists = new Lists(table, pointing);
    this.form = lineForm(planner.orders.forms, (line) => table.act(() => planner.add([line])));
  }

  draw() {
    const { planner, pointing, table, lists } = this;
    const { spot, focus, proposed } = pointing;
    if (spot && proposed.length) return this.proposal(spot, proposed);
    const own = spot?.names.some((name) => pointing.active.includes(name));
    const looked = spot && !own && this.looked(spot);
    if (focus) return [looked, this.focused(focus.subject)];
    if (planner.trial.some(({ kind }) => kind === "force")) return [looked, drawForce(lists)];
    return [
      looked,
      planner.deeds && drawForce(lists),
      !spot && !planner.above().some((line) => planner.level(line)) && drawNews(table.game),
      planner.orders.word && el("p", { id: "word" }, prose(WORD)),
      planner.trial.length > 0 && button("← Back", () => table.act(() => pointing.release())),
      planner.choices.map((choice) => choice.level < 3 && lists.choice(choice)),
      this.rest(),
    ];
  }

  /** What stands below the choices. */
  rest() {
    const { game, picture, hasBoard } = this.table;
    const { orders, block } = this.planner;
    const { pending } = orders;
    const unasked = orders.unasked.filter(({ lines }) => !block.lines.includes(lines[0]));
    /** @param {Offer} offer */
    const ask = (offer) =>
      offerButton(offer, () => this.table.act(() => this.planner.add(offer.lines)));
    /** @type {(title: string, open: boolean, content: () => Child) => Child} */
    const fold = (title, open, content) => folding(title, open, el("b", {}, title), content);
    return [
      hasBoard && !game.ground && fold("On the board", true, () => picture.key()),
      drawResults(game),
      unasked.length > 0 && fold("Choices that are made for you", false, () => unasked.map(ask)),
      fold("Standing orders, press and other lines", !hasBoard, () => this.form),
      pending.length > 0 && fold("Already ordered", false, () => el("pre", {}, pending.join("\n"))),
    ];
  }

  /** @param {string} name */
  isOwn(name) {
    return this.table.scene.units[name]?.side === this.planner.orders.side;
  }

  /**
   * @param {Spot} spot
   * @param {Offer[]} offers
   */
  proposal(spot, offers) {
    const { table, pointing, planner, lists } = this;
    const others = spot.names.some((name) => this.isOwn(name) && !pointing.active.includes(name));
    const instead = () => table.act(() => pointing.pick(spot));
    return drawStack(table, spot, [
      offers.map((offer) => lists.offer(offer, { class: "offer proposed" })),
      planner.deeds && offers.every(isPlace) && this.noAttack(spot),
      others && button("Give orders to the units there instead", instead),
    ]);
  }

  /** @param {Spot} spot */
  looked(spot) {
    const { table, pointing, planner, lists } = this;
    const counters = spot.names.flatMap((name) => table.scene.counters[name] ?? []);
    const own = counters.filter(({ name }) => this.isOwn(name));
    const here = pointing.ways.filter(({ force }) => spot.names.includes(force.units?.[0] ?? ""));
    return drawStack(table, spot, [
      planner.deeds && this.noAttack(spot),
      planner
        .given(own.flatMap(({ name, duty }) => (duty ? [name, duty] : name)))
        .map((order) => lists.given(order)),
      pointing.concerning(spot).map((choice) => [el("h3", {}, choice.heading), lists.list(choice)]),
      here.length > 0 && drawWays(lists, here),
    ]);
  }

  /** @param {Spot} spot */
  noAttack({ names }) {
    const { counters } = this.table.scene;
    const enemies = names.filter((name) => !this.isOwn(name)).flatMap((n) => counters[n] ?? []);
    const seen = enemies.some(({ detected, kind }) => detected || kind === "air");
    const sentences = [
      "Your force has no attack on this hex.",
      !seen && "Nothing here has been detected.",
      !seen &&
        this.planner.owed?.level === 0 &&
        "To see first what detection finds, send only the choices that come before your moves.",
    ];
    return enemies.length > 0 && el("p", { class: "warning" }, sentences.filter(Boolean).join(" "));
  }

  /** @param {string} subject */
  focused(subject) {
    const { table, pointing, lists } = this;
    const unit = table.scene.units[subject];
    const back = () => table.act(() => Object.assign(pointing, { focus: null, spot: null }));
    const listed = pointing.aim.filter((offer) => !table.onMap(offer));
    const once = new Map(listed.map((offer) => [String(offer.lines), offer]));
    const offers = [...once.values()].map((offer) => lists.offer(offer));
    return card(subject, back, unit && unitRow(unit, table.livery(unit.side)), offers);
  }
}

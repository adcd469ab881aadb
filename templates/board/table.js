// One game on the screen: the picture, the tabs beside it and the step that they show.

import { Block } from "./block.js";
import { card, unitRow } from "./cards.js";
import { Diagram } from "./diagram.js";
import { button, el, fill, folding, part, prose } from "./dom.js";
import { Footer } from "./footer.js";
import { HexMap } from "./hexmap.js";
import { isPlace, verbOf } from "./offers.js";
import { OrdersTab } from "./orders.js";
import { Planner } from "./planner.js";
import { Pointing } from "./pointing.js";
import { Refusal, Server } from "./server.js";
import { Stepper } from "./stepper.js";
import { drawStory } from "./story.js";
import { drawForces, drawListing, drawRosters } from "./tables.js";
import { Timeline } from "./timeline.js";
import { Tree } from "./tree.js";
import { Viewport } from "./viewport.js";

export class Table {
  rings = false;
  /** @type {Spot | null} what has been tapped where no order can be given */
  seen = null;
  /** @type {Promise<unknown>} */
  queue = Promise.resolve();
  waiting = 0;
  /** @type {(game: Game) => Promise<unknown>} */
  moveOn = (game) => this.load(game);
  /** @type {(() => Promise<unknown>) | undefined} set when the other player at this computer is next */
  handOver;
  onStep = () => {};

  /** @param {Game} game */
  constructor(game) {
    part("cover").hidden = true;
    part("game").hidden = false;
    this.game = game;
    this.timeline = new Timeline(game.steps);
    this.step = 0;
    this.scene = this.timeline.scene(0);
    this.tab = "";
    part("game").classList.toggle("mapless", !game.ground && !this.scene.panels);
    this.stepper = new Stepper(this);
    this.viewport = new Viewport();
    /** @type {Picture} */
    this.picture = game.ground ? new HexMap(game.ground, this.viewport, (side) => this.livery(side)) : new Diagram(this.viewport, () => this.draw());
    this.labels = new Map(game.ground?.hexes.map(([hex, label]) => [hex, label]));
    this.viewport.onTap = (point, target) => this.look(this.picture.spot(point, target));
    this.viewport.onHover = (point, target) => {
      if (this.pointing?.aim.length) this.hover(this.pointing.aimedAt(this.picture.spot(point, target)).slice(0, 1));
    };
    addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * Show the game as it now stands. The map stays where it was.
   * @param {Game} game
   */
  async load(game) {
    Object.assign(this, { game, timeline: new Timeline(game.steps), seen: null });
    const { orders } = game;
    if (!orders) return;
    this.step = this.last + 1;
    this.scene = this.timeline.scene(this.last);
    const label = (/** @type {Hex} */ hex) => this.labels.get(hex) ?? String(hex).slice(-4).padStart(4, "0");
    const adviser = game.seats ? new Server(orders, label) : new Tree(orders, label, this.scene);
    const block = new Block(["pbem", game.game, game.title, orders.side, orders.position].join(" "));
    const pointing = new Pointing(new Planner(orders, adviser, block), this.picture);
    Object.assign(this, { planning: { pointing, tab: new OrdersTab(this, pointing), footer: new Footer(this, pointing) }, tab: "Orders" });
    await pointing.planner.refresh();
  }

  /** @type {{pointing: Pointing, tab: OrdersTab, footer: Footer} | undefined} */
  planning;

  /** Orders can be given only in the present, which comes after the last step. */
  get pointing() {
    return this.step > this.last ? this.planning?.pointing : undefined;
  }

  get last() {
    return this.game.steps.length - 1;
  }

  /** @param {string | null} side */
  livery(side) {
    return ["first", "second"][Object.keys(this.game.sides).indexOf(side ?? "")] ?? "neutral";
  }

  /** @param {Offer} offer */
  onMap(offer) {
    return isPlace(offer) && this.labels.has(offer.hex ?? Number.NaN) && verbOf(offer.lines[0]) !== "land";
  }

  /**
   * Do something, after all that has been asked before it, and draw what follows.
   * @param {() => unknown} deed
   */
  act(deed) {
    this.waiting += 1;
    document.body.setAttribute("aria-busy", "true");
    const run = async () => {
      try {
        await deed();
      } catch (error) {
        if (!(error instanceof Refusal && this.planning)) throw error;
        const { planner } = this.planning.pointing;
        planner.check = { ...planner.check, errors: error.errors };
      } finally {
        this.waiting -= 1;
        document.body.setAttribute("aria-busy", String(this.waiting > 0));
        this.draw();
      }
    };
    this.queue = this.queue.then(run).catch(reportError);
    return this.queue;
  }

  /** @param {Spot | null} spot */
  look(spot) {
    return this.act(() => {
      this.seen = spot;
      if (this.pointing) this.tab = "Orders";
      return this.pointing?.tap(spot);
    });
  }

  /** @param {Offer[]} offers */
  hover(offers) {
    if (!this.pointing || this.pointing.hovered[0] === offers[0] || this.waiting) return;
    this.pointing.hovered = offers;
    this.picture.sketch(this.marks());
  }

  /** @param {number} step */
  goTo(step) {
    return this.act(() => {
      this.step = Math.min(Math.max(step, 0), this.planning ? this.last + 1 : this.last);
      this.scene = this.timeline.scene(Math.min(this.step, this.last));
      this.seen = null;
      if (this.planning) this.tab = this.pointing ? "Orders" : "Story";
      this.picture.frame(this.game.steps[this.step]?.trails.flatMap((trail) => trail.hexes) ?? [], true);
      this.onStep();
    });
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    if (/** @type {Element} */ (target).matches?.("input, textarea, select")) return;
    if (key === "ArrowLeft" || key === "ArrowRight") this.goTo(this.step + (key === "ArrowLeft" ? -1 : 1));
    if (key === "Escape") this.act(() => this.pointing?.release());
  }

  home() {
    if (!part("game").classList.contains("mapless")) this.picture.home(this.game.orders?.side);
  }

  /** @returns {Marks} */
  marks() {
    const { pointing, rings, step, last } = this;
    const { steps } = this.game;
    const trails = step > last ? steps.flatMap((each) => each.trails) : steps[step].trails;
    const quiet = { trails, rings, plans: [], offers: [], shown: [], active: [], ordered: [], spot: this.seen };
    if (!pointing) return quiet;
    const { planner, aim, active, spot, hovered, proposed } = pointing;
    const plans = planner.check.trails;
    const words = new Set(planner.block.lines.filter((line) => planner.level(line) < 3).flatMap((line) => line.trim().split(" ")));
    const moved = planner.trial.length || pointing.focus ? undefined : plans.findLast(({ kind }) => kind !== "attack");
    const hex = this.scene.counters[active[0]]?.hex;
    return {
      ...quiet,
      trails: aim.length || plans.length ? [] : trails,
      plans,
      offers: aim,
      shown: hovered.length ? hovered : proposed.slice(0, 1),
      active,
      start: moved && (hex === undefined || planner.movedLast) ? moved.hexes.at(-1) : hex,
      ordered: Object.keys(this.scene.counters).filter((name) => words.has(name) || words.has(this.scene.counters[name].duty)),
      spot,
    };
  }

  draw() {
    const { scene, picture, viewport, planning } = this;
    if (!part("game").classList.contains("mapless")) picture.draw(scene, this.marks());
    const rings = () => this.act(() => Object.assign(this, { rings: !this.rings }));
    fill(
      part("tools"),
      picture.tools(),
      Boolean(scene.reaches?.length) && button("Ranges", rings, { "aria-pressed": String(this.rings) }),
      button("−", () => viewport.zoom(1 / 1.5), { "aria-label": "Zoom out" }),
      button("+", () => viewport.zoom(1.5), { "aria-label": "Zoom in" }),
      button("All", () => picture.whole(), { title: "The whole board" }),
    );
    this.drawHeader();
    this.stepper.draw();
    fill(part("hint"), this.hint());
    this.drawPanel();
    part("block").hidden = !planning || Boolean(this.game.result);
    planning?.footer.draw();
  }

  drawHeader() {
    const { scene, game, step, last } = this;
    const { orders, sides, result, practice, seats } = game;
    const owed = orders?.waiting.includes(orders.side);
    const waiting = orders && (owed ? "your orders are due" : `waiting for ${orders.waiting.map((side) => sides[side]).join(" and ") || "the dice"}`);
    const state = step >= last && (result || (orders && `${sides[orders.side]}: ${waiting}`));
    fill(part("when"), (step <= last && this.timeline.phase(step)) || `${scene.when} · ${scene.phase}`);
    fill(part("state"), [state || game.title, practice && "practice"].filter(Boolean).join(" · "));
    part("state").className = owed ? "due" : "";
    fill(part("menu"), seats && el("a", { href: "replay", target: "_blank" }, "Replay"), seats?.lobby && el("a", { href: ".." }, "Games"));
  }

  hint() {
    const { pointing } = this;
    if (!pointing || !this.game.ground || this.game.result) return "";
    const { aim, proposed, planner } = pointing;
    if (proposed.length) return proposed.length === 1 ? "Tap it again to order it" : "Choose from the list";
    const parts = [aim.some(isPlace) && "a green hex", aim.some(({ kind }) => kind === "attack") && "a ringed target"];
    if (parts.some(Boolean)) return `Tap ${parts.filter(Boolean).join(" or ")}`;
    if (aim.some((offer) => offer.hex === undefined && offer.target)) return "Tap a zone, or choose from the list";
    const colour = this.livery(planner.orders.side) === "first" ? "blue" : "red";
    return planner.choices.some(({ level }) => level) ? `Tap a ${colour} counter to give it orders` : "";
  }

  /** @returns {Record<string, () => Child>} */
  tabs() {
    const { scene, game, planning, picture } = this;
    /** @param {string} name */
    const find = (name) => {
      picture.frame(Object.values(scene.counters).filter((each) => each.name === name).map(({ hex }) => hex));
      return this.look(picture.find(name));
    };
    const score = scene.score.map(([name, points]) => `${name} ${points}`).join(", ");
    const about = () => [
      el("h2", {}, `${game.game}: ${game.title}`),
      el("p", {}, game.terms, score && ` Score: ${score}.`),
      scene.listings.map(drawListing),
      !part("game").classList.contains("mapless") && [el("h3", {}, "Key"), picture.key()],
    ];
    return {
      ...(planning && { Orders: () => (game.result ? this.news() : planning.tab.draw()) }),
      Story: () => drawStory(this),
      ...(Object.keys(scene.units).length > 0 && { Forces: () => drawForces(scene, game.sides, (side) => this.livery(side), find) }),
      ...(Object.keys(scene.rosters).length > 0 && { Rosters: () => drawRosters(scene) }),
      Tables: about,
    };
  }

  drawPanel() {
    const tabs = this.tabs();
    if (!(this.tab in tabs)) [this.tab] = Object.keys(tabs);
    /** @param {string} tab */
    const open = (tab) => (tab === "Orders" ? this.goTo(this.last + 1) : this.act(() => Object.assign(this, { tab, seen: null })));
    fill(part("tabs"), Object.keys(tabs).map((tab) => button(tab, () => open(tab), { "aria-pressed": String(tab === this.tab) })));
    const panel = part("panel");
    const [top, heading] = [panel.scrollTop, `${panel.dataset.tab} ${panel.querySelector("h2")?.textContent}`];
    const planned = this.tab === "Orders" && !this.game.result;
    fill(panel, !planned && this.seen && this.stack(this.seen), tabs[this.tab]());
    const moved = panel.dataset.tab !== this.tab || panel.dataset.step !== String(this.step);
    Object.assign(panel.dataset, { tab: this.tab, step: this.step });
    panel.scrollTop = heading === `${this.tab} ${panel.querySelector("h2")?.textContent}` ? top : 0;
    if (!this.seen && moved) panel.querySelector("[aria-current]")?.scrollIntoView({ block: "start" });
  }

  /**
   * All that is in a hex or a space.
   * @param {Spot} spot
   * @param {Child} first
   */
  stack({ title, names }, first = null) {
    const units = names.flatMap((name) => this.scene.units[name] ?? []);
    const lines = this.scene.panels?.flatMap((panel) => panel.key).filter((line) => names.some((name) => line.startsWith(`${name} (`)));
    return card(title, () => this.look(null), lines?.map((line) => el("p", {}, line)), first, units.map((unit) => unitRow(unit, this.livery(unit.side))));
  }

  news() {
    const { orders, result, answer, seats } = this.game;
    const lines = orders?.news.map(([text, grave]) => el("p", { class: grave ? "grave" : undefined }, prose(text))) ?? [];
    const results = orders?.results ?? [];
    const dagger = results.some((text) => text.includes("†")) && el("p", { class: "remark" }, "† A value in it is a stand-in for the printed one.");
    const latest = results.length > 0 && folding("results", Boolean(seats), "The latest results", () => [results.map((text) => el("p", {}, text)), dagger]);
    const any = result || latest || lines.length > 0;
    return [answer && el("pre", {}, answer), any && el("div", { class: "news" }, result && el("h2", {}, result), lines, latest)];
  }
}

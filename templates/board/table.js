// One game on the screen: the picture, the tabs beside it and the step that they show.

import { Block } from "./block.js";
import { Diagram } from "./diagram.js";
import { button, fill, part } from "./dom.js";
import { Footer } from "./footer.js";
import { drawHeader } from "./header.js";
import { HexMap } from "./hexmap.js";
import { marksOf } from "./marks.js";
import { isPlace, verbOf } from "./offers.js";
import { OrdersTab } from "./orders.js";
import { drawPanel } from "./panel.js";
import { Planner } from "./planner.js";
import { Pointing } from "./pointing.js";
import { Refusal, Server } from "./server.js";
import { Stepper } from "./stepper.js";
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
    this.reveal();
    this.game = game;
    this.timeline = new Timeline(game.steps);
    this.step = 0;
    this.scene = this.timeline.scene(0);
    this.tab = "";
    this.hasBoard = Boolean(game.ground || this.scene.panels);
    part("game").classList.toggle("mapless", !this.hasBoard);
    this.stepper = new Stepper(this);
    this.viewport = new Viewport();
    /** @type {Picture} */
    this.picture = game.ground
      ? new HexMap(game.ground, this.viewport, (side) => this.livery(side))
      : new Diagram(this.viewport, () => this.draw());
    this.labels = new Map(game.ground?.hexes.map(([hex, label]) => [hex, label]));
    this.viewport.onTap = (point, target) => this.look(this.picture.spot(point, target));
    this.viewport.onHover = (point, target) => {
      if (this.pointing?.aim.length)
        this.hover(this.pointing.aimedAt(this.picture.spot(point, target)).slice(0, 1));
    };
    addEventListener("keydown", (event) => this.press(event));
  }

  reveal() {
    part("cover").hidden = true;
    part("game").hidden = false;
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
    const label = (/** @type {Hex} */ hex) =>
      this.labels.get(hex) ?? String(hex).slice(-4).padStart(4, "0");
    const adviser = game.seats ? new Server(orders, label) : new Tree(orders, label, this.scene);
    const block = new Block(
      ["pbem", game.game, game.title, orders.side, orders.position].join(" "),
    );
    const pointing = new Pointing(new Planner(orders, adviser, block), this.picture);
    Object.assign(this, {
      planning: {
        pointing,
        tab: new OrdersTab(this, pointing),
        footer: new Footer(this, pointing),
      },
      tab: "Orders",
    });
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
    return (
      isPlace(offer) &&
      this.labels.has(offer.hex ?? Number.NaN) &&
      verbOf(offer.lines[0]) !== "land"
    );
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
    this.picture.sketch(marksOf(this));
  }

  /** @param {number} step */
  goTo(step) {
    return this.act(() => {
      this.step = Math.min(Math.max(step, 0), this.planning ? this.last + 1 : this.last);
      this.scene = this.timeline.scene(Math.min(this.step, this.last));
      this.seen = null;
      if (this.planning) this.tab = this.pointing ? "Orders" : "Story";
      this.picture.frame(
        this.game.steps[this.step]?.trails.flatMap((trail) => trail.hexes) ?? [],
        true,
      );
      this.onStep();
    });
  }

  /** @param {KeyboardEvent} event */
  press({ key, target }) {
    if (/** @type {Element} */ (target).matches?.("input, textarea, select")) return;
    if (key === "ArrowLeft" || key === "ArrowRight")
      this.goTo(this.step + (key === "ArrowLeft" ? -1 : 1));
    if (key === "Escape") this.act(() => this.pointing?.release());
  }

  home() {
    if (this.hasBoard) this.picture.home(this.game.orders?.side);
  }

  draw() {
    const { scene, picture, viewport, planning } = this;
    if (this.hasBoard) picture.draw(scene, marksOf(this));
    const rings = () => this.act(() => Object.assign(this, { rings: !this.rings }));
    fill(
      part("tools"),
      picture.tools(),
      Boolean(scene.reaches?.length) &&
        button("Ranges", rings, { "aria-pressed": String(this.rings) }),
      button("−", () => viewport.zoom(1 / 1.5), { "aria-label": "Zoom out" }),
      button("+", () => viewport.zoom(1.5), { "aria-label": "Zoom in" }),
      button("All", () => picture.whole(), { title: "The whole board" }),
    );
    drawHeader(this);
    this.stepper.draw();
    drawPanel(this);
    part("block").hidden = !planning || Boolean(this.game.result);
    planning?.footer.draw();
  }
}

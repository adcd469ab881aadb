// A hex board: the ground, the position on it, and the marks over that.

import { drawCounters, drawGhosts, drawPlaces, stacks } from "./counters.js";
import { el, fill, part, svg } from "./dom.js";
import { area, bounds, Grid, HEX } from "./grid.js";
import { drawGround, hexNumbers, PLAIN } from "./ground.js";
import { isPlace, routeOf } from "./offers.js";

const SMALLEST_HEX = 44; // pixels; on a smaller hex a counter outgrows it
const NUMBERED_HEX = 36;
const NAMED_HEX = 13; // below this the names of countries and zones would run together
const DETAILED_HEX = 105; // from here a counter shows its values
const CROWD = 60; // vessels; a small screen then opens on the best of its own
const FRAMED_HEX = 72; // the largest that framing makes it

/** @implements {Picture} */
export class HexMap {
  /** @type {Scene | undefined} */
  scene;
  waiting = false;

  /**
   * @param {Ground} ground
   * @param {import("./viewport.js").Viewport} viewport
   * @param {(side: string | null) => string} livery
   */
  constructor(ground, viewport, livery) {
    this.grid = new Grid(ground.hexes);
    this.zones = ground.coast.zones;
    this.viewport = viewport;
    this.livery = livery;
    this.numbers = svg("g", { class: "numbers" });
    // From the lowest up. Those of the position are drawn again only when it changes.
    this.layers = {
      sky: svg("g"),
      shading: svg("g"),
      places: svg("g"),
      lines: svg("g"),
      counters: svg("g"),
      chosen: svg("g"),
    };
    this.sketched = svg("g", { class: "sketch" });
    const outline = svg(
      "clipPath",
      { id: "edge" },
      svg("rect", rectangle(bounds(this.grid.all, 0.58 * HEX))),
    );
    const printed = svg("g", { "clip-path": "url(#edge)" }, drawGround(ground, this.grid));
    fill(part("world"), outline, printed, this.numbers, Object.values(this.layers), this.sketched);
    viewport.limits = bounds(this.grid.all, HEX);
    viewport.onMove = () => this.rescale();
  }

  rescale() {
    const pixels = this.viewport.scale * HEX;
    const { style, classList } = part("map");
    style.setProperty("--grow", String(Math.max(1, (SMALLEST_HEX / pixels) ** 0.85)));
    style.setProperty("--pixel", `${1 / this.viewport.scale}px`);
    classList.toggle("close", pixels >= DETAILED_HEX);
    classList.toggle("distant", pixels < NUMBERED_HEX);
    classList.toggle("remote", pixels < NAMED_HEX);
    if (this.waiting) return;
    this.waiting = true;
    setTimeout(() => {
      this.waiting = false;
      const legible = this.viewport.scale * HEX >= NUMBERED_HEX;
      fill(this.numbers, legible && hexNumbers(this.grid, this.viewport.visible));
    }, 60);
  }

  /**
   * @param {string} style
   * @param {(Hex | undefined)[]} hexes
   */
  shaded(style, hexes) {
    return svg("path", { class: style, d: area(this.grid.cells([...new Set(hexes)])) });
  }

  /** @param {Scene} scene */
  drawPosition(scene) {
    const { grid, livery, layers } = this;
    /** @param {string} zone */
    const within = (zone) => grid.all.filter((cell) => cell.zone === zone).map((cell) => cell.hex);
    const objectives = (scene.places ?? [])
      .filter((place) => place.objective)
      .map((place) => place.hex);
    const weather = Object.entries(scene.weather ?? {}).map(([zone, sky]) =>
      this.shaded(`weather ${sky}`, within(zone)),
    );
    this.scene = scene;
    fill(layers.sky, weather, this.shaded("objective", objectives));
    fill(layers.places, drawPlaces(scene, grid, livery));
    fill(layers.counters, drawCounters(scene, grid, livery));
  }

  /** @type {Picture["draw"]} */
  draw(scene, marks) {
    const { grid, livery, layers } = this;
    /** @type {(test: (offer: Offer) => unknown) => (Hex | undefined)[]} */
    const where = (test) => marks.offers.filter(test).map((offer) => offer.hex);
    const picked = marks.spot?.cell?.hex;
    const targets = grid.cells([...new Set(where((offer) => offer.kind === "attack"))]);
    const zones = new Set(
      marks.offers.flatMap(({ hex, target }) => (hex === undefined && target) || []),
    );
    if (scene !== this.scene) this.drawPosition(scene);
    fill(
      layers.shading,
      this.shaded("open", where(isPlace)),
      this.shaded(
        "risky",
        where((offer) => isPlace(offer) && offer.warnings?.length),
      ),
      this.shaded(
        "open faint",
        grid.all
          .filter((cell) => zones.has(cell.zone) && cell.terrain !== "land")
          .map(({ hex }) => hex),
      ),
      this.shaded("picked", [picked]),
      (scene.reaches ?? [])
        .filter((reach) => marks.rings || reach.hex === picked)
        .map((reach) => this.ring(reach)),
    );
    fill(
      layers.lines,
      marks.trails.map((trail) => this.trail(trail, livery(trail.side))),
      marks.plans.map((trail) => this.trail(trail, "plan")),
      targets.map(({ x, y }) => svg("circle", { class: "target", cx: x, cy: y })),
      drawGhosts(marks, grid),
    );
    fill(layers.chosen, drawCounters(scene, grid, livery, marks));
    this.sketch(marks);
  }

  /** @type {Picture["sketch"]} */
  sketch({ shown, start }) {
    const zones = shown.map((offer) =>
      this.grid.all.filter((cell) => offer.hex === undefined && cell.zone === offer.target),
    );
    const routes = shown.flatMap((offer) => routeOf(offer, start));
    fill(
      this.sketched,
      zones.map((cells) => svg("path", { class: "open", d: area(cells) })),
      routes.map((trail) => this.trail(trail, "plan proposed")),
    );
  }

  /** @param {Reach} reach */
  ring({ hex, hexes, kind, side }) {
    return this.grid.cells([hex]).map((cell) => {
      const d = this.grid.edge(this.grid.around(cell, hexes));
      return svg("path", { class: `ring ${kind} ${this.livery(side)}`, d });
    });
  }

  /**
   * @param {Trail} trail
   * @param {string} style
   */
  trail({ hexes, kind }, style) {
    const cells = this.grid.cells(hexes.filter((hex, n) => hex !== hexes[n - 1]));
    if (cells.length < 2) return null;
    const [from, to] = cells.slice(-2);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    const short = style.includes("proposed") && kind !== "attack" ? 0 : 40;
    const end = `${to.x - short * Math.cos(angle)} ${to.y - short * Math.sin(angle)}`;
    const d = `M${cells
      .slice(0, -1)
      .map(({ x, y }) => `${x} ${y}L`)
      .join("")}${end}`;
    const head = svg("path", { class: "head grown", d: "M4 0l-24 -11v22z" });
    const transform = `translate(${end}) rotate(${(angle * 180) / Math.PI})`;
    return svg(
      "g",
      { class: `trail ${kind} ${style}` },
      svg("path", { d }),
      svg("g", { transform }, head),
    );
  }

  /** @type {Picture["spot"]} */
  spot(point, target) {
    const counter = target.closest("[data-hex]")?.getAttribute("data-hex");
    return this.describe(counter ? this.grid.byHex.get(Number(counter)) : this.grid.at(point));
  }

  /** @type {Picture["find"]} */
  find(name) {
    return this.describe(this.grid.cells([this.scene?.counters[name]?.hex])[0]);
  }

  /** @param {Cell | undefined} cell */
  describe(cell) {
    if (!cell || !this.scene) return null;
    const { places = [], markers = [], weather = {} } = this.scene;
    const facts = [
      cell.label,
      ...places.filter(({ hex }) => hex === cell.hex).map((place) => place.name),
      cell.terrain !== "sea" && cell.terrain,
      this.zones[cell.zone] ?? cell.zone,
      weather[cell.zone],
      ...markers.filter(({ hex }) => hex === cell.hex).map((marker) => marker.text),
    ];
    const names = (stacks(this.scene).get(cell.hex) ?? []).map((counter) => counter.name);
    return { cell, title: facts.filter(Boolean).join(" · "), names };
  }

  /** @type {Picture["frame"]} */
  frame(hexes, onlyIfHidden = false) {
    const cells = this.grid.cells(hexes);
    if (!cells.length) return;
    const box = bounds(cells, 1.3 * HEX);
    const best = Math.min(this.viewport.fitting(box), SMALLEST_HEX / HEX);
    const fine = this.viewport.shows(bounds(cells, HEX / 2)) && this.viewport.scale >= 0.9 * best;
    if (!(onlyIfHidden && fine)) this.viewport.fit(box, FRAMED_HEX / HEX);
  }

  /** @type {Picture["home"]} */
  home(side) {
    const vessels = Object.values(this.scene?.counters ?? {}).filter(({ kind }) => kind !== "air");
    if (!vessels.length) return this.whole();
    this.frame(vessels.map(({ hex }) => hex));
    const [flag] = this.grid.cells([vessels.find((counter) => counter.side === side)?.hex]);
    const crowded = vessels.length > CROWD && this.viewport.scale * HEX < NAMED_HEX;
    if (flag && crowded) this.viewport.fit(bounds([flag], 6 * HEX));
  }

  whole() {
    this.viewport.fit(this.viewport.limits);
  }

  tools() {
    return null;
  }

  key() {
    const waters = [...new Set(this.grid.all.map((cell) => cell.terrain))].filter(
      (word) => !PLAIN.includes(word),
    );
    const [line, patch] = ["M2 9h36", "M2 2h36v14h-36z"];
    const rows = [
      ["card detected", patch, "A gold edge: detected. A number counts the stack."],
      ["damage", "M12 2h16l-16 14z", "An orange corner: damaged"],
      ["open", patch, "The force can go there"],
      ["risky", patch, "It can go there, with a warning"],
      ["objective", patch, "An objective"],
      ["ring SSM", line, "SSM range"],
      ["ring CAP", line, "CAP"],
      ["ring detection", line, "Detection Zone"],
      ["zone", line, "The border of a zone"],
      ["closed", line, "A hexside closed to ships"],
      ["weather squall", patch, "Squall"],
      ["weather storm", patch, "Storm"],
      ...waters.map((word) => [`water ${word}`, patch, word]),
    ];
    const sample = (/** @type {string[]} */ [style, d]) =>
      svg("svg", { class: "sample first" }, svg("path", { class: style, d }));
    return rows.map((row) => el("div", { class: "key" }, sample(row), row[2]));
  }
}

/** @param {Box} box */
function rectangle([left, top, right, bottom]) {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

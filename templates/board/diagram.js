// A board that has no hexes, such as a tactical display. One of its panels is shown at a time.

import { button, el, fill, part, svg } from "./dom.js";
import { grouped } from "./lists.js";

const UNIT = 10; // of the picture, to one of a panel
const TOKEN = 27; // half its width

/** @implements {Picture} */
export class Diagram {
  /** @type {Panel[]} */
  panels = [];
  chosen = "";
  framed = "";

  /**
   * @param {import("./viewport.js").Viewport} viewport
   * @param {() => void} redraw
   */
  constructor(viewport, redraw) {
    this.viewport = viewport;
    this.redraw = redraw;
    part("map").style.setProperty("--pixel", "2px");
  }

  get panel() {
    return this.panels.find((panel) => panel.title === this.chosen) ?? this.panels[0];
  }

  /** @type {Picture["draw"]} */
  draw(scene, marks) {
    if (scene.panels?.length !== this.panels.length) this.chosen = "";
    this.panels = scene.panels ?? [];
    const { title, height, regions, tokens, links, labels } = this.panel;
    const at = (/** @type {Point} */ [x, y]) => [x * UNIT, (height - y) * UNIT];
    /** @type {(style: string, place: number[], words: string) => Element} */
    const text = (style, [x, y], words) => svg("text", { class: style, x, y }, words);
    /** @param {string} name */
    const state = (name) =>
      [
        marks.offers.some((offer) => offer.target === name) && "aimed",
        (marks.active.includes(name) || marks.spot?.title === name) && "active",
      ]
        .filter(Boolean)
        .join(" ");
    const held = grouped(tokens, (token) => token.region);
    /** @type {Child[]} */
    const pieces = [];
    const spaces = regions.map((region, index) => {
      const corners = region.outline.map(at);
      const [xs, ys] = [corners.map(([x]) => x), corners.map(([, y]) => y)];
      const [x, y] = at(region.centre);
      const lines = [region.label, ...region.notes].filter(Boolean);
      const here = held.get(index) ?? [];
      const step = Math.min(
        2.3 * TOKEN,
        (Math.max(...xs) - Math.min(...xs)) / Math.max(here.length, 1),
      );
      const low = lines.length ? Math.max(...ys) - TOKEN - 6 : y;
      const style = `region ${region.marked ? "marked" : ""} ${state(region.name)}`;
      pieces.push(
        here.map((token, n) =>
          drawToken(token, [x + (n - (here.length - 1) / 2) * step, low], state(token.name)),
        ),
      );
      return svg(
        "g",
        { "data-region": index },
        svg("polygon", { class: style, points: corners.join(" ") }),
        lines.map((line, n) => {
          const words = text(n ? "note" : "label", [x, Math.min(...ys) + 29 * (n + 1)], line);
          const room = Math.max(...xs) - Math.min(...xs) - 12;
          words.setAttribute(
            "style",
            `font-size: ${Math.min(n ? 24 : 26, room / line.length / 0.6)}px`,
          );
          return words;
        }),
      );
    });
    const roads = links
      .map((ends) => `M${ends.map((n) => at(regions[n].centre)).join("L")}`)
      .join("");
    const notes = labels.map(([point, words]) => text("note", at(point), words));
    fill(
      part("world"),
      svg(
        "g",
        { class: "diagram" },
        svg("path", { class: "link", d: roads }),
        spaces,
        pieces,
        notes,
      ),
    );
    this.viewport.limits = [-UNIT, -7 * UNIT, 101 * UNIT, (height + 9) * UNIT];
    if (this.framed !== title) this.whole();
    this.framed = title;
  }

  /** @type {Picture["spot"]} */
  spot(_, target) {
    const token = target.closest("[data-name]")?.getAttribute("data-name");
    if (token) return { title: token, names: [token] };
    const index = Number(
      target.closest("[data-region]")?.getAttribute("data-region") ?? Number.NaN,
    );
    const region = this.panel.regions[index];
    if (!region?.name) return null;
    const inside = this.panel.tokens.filter((each) => each.region === index && each.name);
    return { title: region.name, names: [region.name, ...inside.map((each) => each.name)] };
  }

  /** @type {Picture["find"]} */
  find(name) {
    return { title: name, names: [name] };
  }

  frame() {}

  home() {
    this.whole();
  }

  sketch() {}

  whole() {
    this.viewport.fit(this.viewport.limits);
  }

  tools() {
    const show = (/** @type {Panel} */ panel) => () => {
      this.chosen = panel.title;
      this.redraw();
    };
    return this.panels.map(
      (panel) => panel !== this.panel && button(panel.title, show(panel), { class: "sheet" }),
    );
  }

  key() {
    return this.panel.key.map((line) => el("p", { class: "result" }, line));
  }
}

/**
 * The first side is round and the second pointed. A submarine is hollow, and aircraft a triangle.
 * @param {Panel["tokens"][number]} token
 * @param {number[]} place
 * @param {string} state
 */
function drawToken({ text, side, kind, ringed, name }, [x, y], state) {
  const style = `token ${["first", "second"][side ?? 2] ?? "neutral"} ${kind} ${ringed ? "detected" : ""} ${state}`;
  const pointed = side === 1 ? "M0-33L33 0 0 33-33 0z" : "";
  const d = kind === "air" ? "M0-34L33 24H-33z" : pointed;
  const shape = d ? svg("path", { d }) : svg("circle", { r: TOKEN });
  const attributes = {
    class: style,
    transform: `translate(${x} ${y})`,
    "data-name": name || undefined,
  };
  return svg("g", attributes, shape, svg("text", { y: 10 }, text));
}

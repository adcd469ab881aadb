// Panning and zooming the picture, by mouse, wheel and fingers.

import { part } from "./dom.js";

const SLIP = 7; // pixels that a finger may move and still be a tap
const CLOSEST = 2.4; // pixels to a unit
const RIM = [10, 28]; // pixels that framing leaves free across and down, for the hint and buttons
const BEYOND = 50; // pixels past the picture's edge, so that no button need hide a counter

/** @type {(value: number, one: number, other: number) => number} */
const between = (value, one, other) =>
  Math.min(Math.max(value, Math.min(one, other)), Math.max(one, other));

export class Viewport {
  scale = 1;
  x = 0;
  y = 0;
  /** @type {Box} */
  limits = [0, 0, 1, 1];
  /** @type {Map<number, Point>} */
  fingers = new Map();
  travelled = 0;
  /** @type {(point: Point, target: Element) => void} */
  onTap = () => {};
  /** @type {(point: Point, target: Element) => void} */
  onHover = () => {};
  onMove = () => {};

  constructor() {
    this.element = part("map");
    const { element } = this;
    element.addEventListener("pointerdown", (event) => {
      this.travelled = this.fingers.size ? SLIP : 0;
      this.fingers.set(event.pointerId, this.pixel(event));
    });
    addEventListener("pointermove", (event) => this.drag(event));
    addEventListener("pointerup", (event) => this.fingers.delete(event.pointerId));
    addEventListener("pointercancel", (event) => this.fingers.delete(event.pointerId));
    element.addEventListener("click", (event) => {
      if (this.travelled < SLIP)
        this.onTap(this.point(event), /** @type {Element} */ (event.target));
    });
    const wheel = (/** @type {WheelEvent} */ event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), this.pixel(event));
    };
    element.addEventListener("wheel", wheel, { passive: false });
    new ResizeObserver(() => this.apply()).observe(part("view"));
  }

  get size() {
    const { width, height } = this.element.getBoundingClientRect();
    return [width || 1, height || 1];
  }

  /** @returns {Box} */
  get visible() {
    const [wide, high] = this.size;
    const { x, y, scale } = this;
    return [-x / scale, -y / scale, (wide - x) / scale, (high - y) / scale];
  }

  /** @type {(event: MouseEvent) => Point} */
  pixel(event) {
    const { left, top } = this.element.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** @type {(event: MouseEvent) => Point} */
  point(event) {
    const [x, y] = this.pixel(event);
    return [(x - this.x) / this.scale, (y - this.y) / this.scale];
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const before = this.fingers.get(event.pointerId);
    const target = /** @type {Element} */ (event.target);
    if (!before) {
      if (this.element.contains(target)) this.onHover(this.point(event), target);
      return;
    }
    const now = this.pixel(event);
    this.fingers.set(event.pointerId, now);
    this.travelled += Math.hypot(now[0] - before[0], now[1] - before[1]);
    const other = [...this.fingers.values()].find((finger) => finger !== now);
    if (other) {
      const span = (/** @type {Point} */ [x, y]) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoom(span(now) / span(before), other);
    } else {
      this.x += now[0] - before[0];
      this.y += now[1] - before[1];
      this.apply();
    }
  }

  /**
   * @param {number} factor
   * @param {number[]} about the pixel that stays where it is
   */
  zoom(factor, about = this.size.map((length) => length / 2)) {
    const scale = Math.min(Math.max(this.scale * factor, 0.9 * this.fitting(this.limits)), CLOSEST);
    this.x = about[0] - ((about[0] - this.x) * scale) / this.scale;
    this.y = about[1] - ((about[1] - this.y) * scale) / this.scale;
    this.scale = scale;
    this.apply();
  }

  /** @param {Box} box */
  fitting([left, top, right, bottom]) {
    const [wide, high] = this.size;
    const [across, down] = [Math.max(wide - 2 * RIM[0], 1), Math.max(high - 2 * RIM[1], 1)];
    return Math.min(across / (right - left), down / (bottom - top));
  }

  /**
   * @param {Box} box
   * @param {number} most pixels to a unit
   */
  fit(box, most = CLOSEST) {
    const [wide, high] = this.size;
    this.scale = Math.min(this.fitting(box), most);
    this.x = (wide - (box[0] + box[2]) * this.scale) / 2;
    this.y = (high - (box[1] + box[3]) * this.scale) / 2;
    this.apply();
  }

  /** @param {Box} box */
  shows([left, top, right, bottom]) {
    const seen = this.visible;
    const rim = RIM[1] / this.scale;
    return left >= seen[0] && top >= seen[1] + rim && right <= seen[2] && bottom <= seen[3] - rim;
  }

  /** Little more than the picture is ever shown, and one that is smaller stays in the window. */
  apply() {
    const [wide, high] = this.size;
    const [left, top, right, bottom] = this.limits.map((edge) => edge * this.scale);
    this.x = between(this.x, wide - right - BEYOND, BEYOND - left);
    this.y = between(this.y, high - bottom - BEYOND, BEYOND - top);
    part("world").setAttribute("transform", `translate(${this.x} ${this.y}) scale(${this.scale})`);
    this.onMove();
  }
}

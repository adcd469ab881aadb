// What the player has pointed at, and the offers that go with it.

import { overlap } from "./lists.js";
import { isPlace, leadsOn, verbOf } from "./offers.js";

/**
 * Long lists of offers are sorted by unit, or else by order word.
 * @param {Offer} offer
 */
export const subjectOf = (offer) => offer.units?.[0] ?? verbOf(offer.lines[0]);

export class Pointing {
  /** @type {Spot | null} */
  spot = null;
  picked = false; // the spot was tapped for its own units, and not as somewhere to go
  /** @type {{kind: string, subject: string} | null} one unit's offers in one choice */
  focus = null;
  /** @type {Offer[]} */
  hovered = [];
  /** @type {Way[]} the forces that the stack last picked could make */
  ways = [];

  /**
   * @param {import("./planner.js").Planner} planner
   * @param {Picture} picture
   */
  constructor(planner, picture) {
    this.planner = planner;
    this.picture = picture;
  }

  /** The offers that a tap on the board chooses among. */
  get aim() {
    const { focus, planner } = this;
    if (!focus) return planner.deeds?.offers ?? [];
    const choice = planner.choices.find(({ kind }) => kind === focus.kind);
    return choice?.offers.filter((offer) => subjectOf(offer) === focus.subject) ?? [];
  }

  get active() {
    if (this.focus) return [this.focus.subject];
    return (this.planner.deeds && this.planner.force?.units) ?? [];
  }

  /** @param {Spot | null} spot */
  aimedAt(spot) {
    if (!spot) return [];
    const named = [...spot.names, spot.cell?.zone];
    /** @param {Offer} offer */
    const there = (offer) =>
      offer.hex === undefined
        ? offer.target && named.includes(offer.target)
        : offer.hex === spot.cell?.hex;
    return this.aim.filter(there);
  }

  /** The offers at the spot that has been tapped. */
  get proposed() {
    return this.picked ? [] : this.aimedAt(this.spot);
  }

  /**
   * The offers that concern the things at a spot, with their choices.
   * @param {Spot} spot
   */
  concerning({ names }) {
    /** @param {Offer} offer */
    const about = (offer) =>
      !leadsOn(offer) && (overlap(offer.units, names) || names.includes(offer.target ?? ""));
    const choices = this.planner.choices.filter((choice) => choice.level < 3);
    return choices
      .map((choice) => ({ ...choice, offers: choice.offers.filter(about) }))
      .filter(({ offers }) => offers.length);
  }

  /**
   * A second tap on a hex takes the one offer there.
   * @param {Spot | null} spot
   */
  async tap(spot) {
    const aimed = this.aimedAt(spot);
    const again = spot?.title === this.spot?.title && !this.picked;
    this.spot = spot;
    this.picked = false;
    if (aimed.length === 1 && again) return this.take(aimed[0]);
    if (spot && !aimed.length) await this.pick(spot);
  }

  /**
   * A stack is activated for a trial, unless something else is owed for it first.
   * @param {Spot} spot
   */
  async pick(spot) {
    if (!spot.cell) await this.begin();
    const ways = spot.names.length ? await this.planner.ways(spot.names) : [];
    if (!ways.length && !this.concerning(spot).length) return;
    this.focus = null;
    if (spot.cell) await this.planner.attempt([]);
    const place = (/** @type {Way} */ way) =>
      spot.names.findIndex((name) => way.force.units?.includes(name));
    this.ways = ways.sort((a, b) => place(a) - place(b));
    const owed = this.concerning(spot).find((choice) => choice.now)?.offers ?? [];
    const [first] = this.ways;
    if (first && !owed.some((offer) => overlap(offer.units, first.force.units)))
      await this.follow(first);
    this.picked = true;
  }

  /** Where only one segment could be begun, pointing at a card begins it. */
  async begin() {
    const { planner } = this;
    const segments = planner.choices.flatMap((choice) => choice.offers).filter(leadsOn);
    if (segments.length === 1 && !planner.inSegment) await planner.attempt(segments);
  }

  /** @param {Way} way */
  async follow({ via, force, below }) {
    this.focus = null;
    await this.planner.attempt([...via, force], below);
    this.frame([force.hex]);
  }

  /** @param {Offer} offer */
  async take(offer) {
    if (offer.kind === "force") {
      const ways = await this.planner.ways(offer.units ?? []);
      const way = ways.find(({ force }) => force.lines[0] === offer.lines[0]);
      this.spot = this.picture.find(offer.units?.[0] ?? "");
      this.picked = true;
      this.ways = await this.planner.ways(this.spot?.names ?? offer.units ?? []);
      return this.follow(
        way ?? { below: this.planner.below, via: this.planner.trial, force: offer },
      );
    }
    const listed =
      this.focus && !this.planner.choices.find(({ kind }) => kind === this.focus?.kind)?.level;
    const stays = !this.proposed.includes(offer) && !this.planner.deeds;
    await this.planner.take(offer);
    this.hovered = [];
    if (!stays) this.spot = null;
    if (!listed || !this.aim.length || isPlace(offer)) this.focus = null;
  }

  /**
   * @param {string} kind
   * @param {string} subject
   */
  narrow(kind, subject) {
    this.focus = { kind, subject };
    this.spot = null;
    this.frame([]);
  }

  /** Put down whatever has been picked up. */
  release() {
    Object.assign(this, { spot: null, focus: null, hovered: [], ways: [] });
    return this.planner.attempt([], 0);
  }

  /** @param {(Hex | undefined)[]} more */
  frame(more) {
    const places = this.aim.filter(isPlace);
    const near = places.length > 200 ? this.aim.filter(({ kind }) => kind === "attack") : this.aim;
    const hexes = [...more, ...(near.length ? near : places).map((offer) => offer.hex)];
    this.picture.frame(
      hexes.flatMap((hex) => hex ?? []),
      true,
    );
  }
}

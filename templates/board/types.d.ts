// The data that `pbem/reports/page` writes. Most of it is `pbem/core/views.py` as JSON.

type Hex = number;
type Point = [number, number];
type Box = [left: number, top: number, right: number, bottom: number];
type Child = Node | string | false | null | undefined | Child[];

interface Unit {
  name: string;
  side: string;
  type: string;
  hex: string | null;
  status: string;
  notes: string[];
  values: string;
  supplies: string;
}

interface Counter {
  name: string;
  type: string;
  kind: string;
  side: string;
  hex: Hex;
  damaged: boolean;
  detected: boolean;
  duty: string;
}

interface Listing {
  title: string;
  rows: string[][];
  header: string[];
  note: string;
}

interface Track {
  label: string;
  boxes: number;
  spent: number;
  note: string;
  port_only: boolean;
  nuclear: number;
  round: boolean;
  shaded: boolean;
}

type Roster = [
  title: string,
  sections: [heading: string, category: string, rows: string[]][],
  listings: Listing[],
  footnote: string,
];

interface Trail {
  side: string;
  kind: string;
  hexes: Hex[];
}

interface Reach {
  side: string;
  unit: string;
  hex: Hex;
  kind: string;
  hexes: number;
}

interface Panel {
  title: string;
  height: number;
  regions: {
    outline: Point[];
    centre: Point;
    label: string;
    notes: string[];
    marked: boolean;
    name: string;
  }[];
  tokens: {
    region: number;
    text: string;
    side: number | null;
    kind: string;
    ringed: boolean;
    name: string;
  }[];
  links: [number, number][];
  labels: [Point, string][];
  key: string[];
}

interface Scene {
  /** The event at which it was last described whole. */
  event: number;
  when: string;
  phase: string;
  score: [string, number][];
  listings: Listing[];
  units: Record<string, Unit>;
  counters: Record<string, Counter>;
  rosters: Record<string, Roster>;
  rows: Record<
    string,
    { name: string; type: string; tracks: Track[]; marks: string[]; lost: string }
  >;
  markers?: { hex: Hex; text: string; side: string | null }[];
  places?: { hex: Hex; name: string; side: string | null; objective: boolean; kind: string }[];
  weather?: Record<string, string>;
  reaches?: Reach[];
  panels?: Panel[];
}

interface Ground {
  hexes: [hex: Hex, label: string, x: number, y: number, terrain: string, zone: string][];
  closed: [Hex, Hex][];
  coast: {
    land: number[][];
    borders: number[][];
    names: [string, number, number][];
    zones: Record<string, string>;
    repainted: Record<Hex, string>;
  };
}

interface Cell {
  hex: Hex;
  label: string;
  x: number;
  y: number;
  terrain: string;
  zone: string;
}

type Entry = [event: number, style: string, text: string];

interface Step {
  event: number;
  entries: Entry[];
  trails: Trail[];
  patch: Partial<Scene>;
}

interface Odds {
  subject: string;
  chances: [outcome: string, ways: number, of: number][];
}

interface Offer {
  lines: string[];
  kind?: string;
  remark?: string;
  units?: string[];
  hex?: Hex;
  path?: Hex[];
  target?: string;
  warnings?: string[];
  odds?: Odds[];
  default?: boolean;
  uses?: [what: string, amount: number, stock: number, shown: boolean][];
  whole?: boolean;
  again?: boolean;
  topic?: string;
  /** In a file: the choice that a segment or a force leads on to. */
  next?: Choice;
  /** In a file: other hexes from which the attack looks possible. */
  also?: Hex[];
}

interface Choice {
  kind: string;
  heading: string;
  prompt: string;
  now: boolean;
  several: boolean;
  verbs: string[];
  level: number;
  offers: Offer[];
  runs: [
    words: string,
    remark: string,
    units: string[],
    warnings: string[],
    ways: (Hex | Hex[])[],
  ][];
  /** In a file: the kinds of choice that no longer offer a unit that this one has taken. */
  spends?: string[];
  /** In a file: the moves that are left after an attack, by its verb. */
  withdrawals?: Record<string, Choice>;
}

interface Orders {
  side: string;
  events: number;
  /** The last event of play. A block of orders is kept for as long as this stays. */
  position: number;
  waiting: string[];
  /** All that the side owes is a word for the dice. */
  word: boolean;
  levels: Record<string, number>;
  forms: Record<string, [line: string, remark: string][]>;
  /** The lines that make pbem stop for a choice that it would make by itself. */
  unasked: Offer[];
  pending: string[];
  news: [text: string, grave: boolean][];
  results: string[];
  tree?: Choice[];
}

interface Seats {
  here: Record<string, string>;
  waiting: string[];
  copy: boolean;
  lobby: boolean;
}

interface Game {
  game: string;
  title: string;
  practice: boolean;
  sides: Record<string, string>;
  terms: string;
  result: string;
  void: number[];
  ground: Ground | null;
  steps: Step[];
  orders?: Orders;
  seats?: Seats;
  answer?: string;
  proof?: Proof;
}

interface Log {
  events: [topic: string, data: string][];
  seal: string;
}

interface Rolled {
  purpose: string;
  rule: string;
  value: number;
  lowest: number;
  faces: string[];
  modifiers?: { value: number; reason: string; rule: string }[];
  table?: string;
  source?: string;
  kept?: boolean;
  scripted: boolean;
  key: string;
  message: string;
}

/** What a replay has found in its log. A roll that has not been checked has nothing to show. */
interface Proof {
  seal: string;
  practice: boolean;
  faults: { event: number; why: string }[];
  rolls: { event: number; number: number; shown?: Rolled }[];
}

interface Lobby {
  games: [name: string, scenario: string, state: string][];
  scenarios: {
    id: string;
    game: string;
    title: string;
    length: string;
    sides: Record<string, string>;
    options: Record<string, string>;
  }[];
  /** The request that starts a newcomer's game. */
  first: object | null;
}

type Remark = [line: number, text: string];

interface Check {
  errors: Remark[];
  warnings: Remark[];
  trails: Trail[];
}

/** Where offers come from: the file itself, or `pbem play`. */
interface Adviser {
  /** With a level, only the choice that the last line leads to is wanted. */
  offers(lines: string[], level: number): Promise<Choice[]>;
  check(lines: string[]): Promise<Check>;
}

/** What has been pointed at: a hex or a space, and the things in it. */
interface Spot {
  cell?: Cell;
  title: string;
  names: string[];
}

/** A way to a force: where in the block its lines go, and the segment to open first. */
interface Way {
  below: number;
  via: Offer[];
  force: Offer;
}

/** What is drawn over the position. */
interface Marks {
  trails: Trail[];
  plans: Trail[];
  offers: Offer[];
  shown: Offer[];
  spot: Spot | null;
  active: string[];
  /** Where the active force will be when it begins its next order. */
  start?: Hex;
  ordered: string[];
  /** Where the block puts things, such as forces that are set up, with the first name of each. */
  placed: [Hex, string][];
  rings: boolean;
}

interface Picture {
  draw(scene: Scene, marks: Marks): void;
  /** Draw only the offers that are being considered. */
  sketch(marks: Marks): void;
  spot(point: Point, target: Element): Spot | null;
  find(name: string): Spot | null;
  frame(hexes: Hex[], onlyIfHidden?: boolean): void;
  /** Show what is of most interest to that side. */
  home(side?: string): void;
  whole(): void;
  tools(): Child;
  key(): Child;
}

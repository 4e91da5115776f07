// The plain data that calls give. What is absent is null. A later release may add keys and kinds.

/** What a quality holds. It is null while unset. */
export type Value = number | boolean | string | null;

/** Each field that is not blank, by its code. */
export type Fields = Record<string, unknown>;

/** For each text that names entities, by its code: its stretches. */
export type Mentions = Record<string, { text: string; entity: string | null }[]>;

export type Layout = "list" | "row" | "column";

export interface Fault { severity: "error" | "warning"; code: string; message: string; hint: string; file: string | null; line: number | null; column: number | null }

export interface Theme extends Record<"background" | "panel" | "card" | "text" | "muted" | "accent" | "border" | "backdrop", string | null> {
  font: string[];
  titleFont: string[];
  radius: number | null;
  typingSpeed: number | null;
  portraits: "disc" | "cutout" | null;
  hand: Layout | null;
  hands: Record<string, Layout>;
  status: string[];
}

export interface Outline {
  title: string | null;
  theme: Theme;
  languages: string[];
  piles: { id: string; isAuto: boolean }[];
  qualities: string[];
  objectives: string[];
  endings: string[];
  warnings: Fault[];
}

export interface Card { id: string; pile: string | null; tags: string[]; data: unknown }

/** `playable` says whether its `needs` held when the hand was dealt. */
export interface Dealt { readonly card: string; readonly playable: boolean }

export interface Eligible { card: string; playable: boolean; chance: number }

export interface Notice { kind: string; name: string; words: string }

export interface Status { kind: "playing" | "ended" | "dead_end" | "failed"; ending: string | null; error: string | null }

/** A test that fails, with what it reads. */
export interface Lock { test: string; values: { name: string; value: Value }[]; words: string }

export type Portrait = { icon: string } | { source: string; cols: number; rows: number; frame: number };

/** A choice, or a card of a hand. */
export interface Offer {
  id: string;
  /** It means the same after an edit to the deck. */
  key: string;
  handle: number;
  label: string;
  detail: string | null;
  icon: string | null;
  portrait: Portrait | null;
  open: boolean;
  locks: Lock[];
  odds: number | null;
  wasTaken: boolean;
  mayDiscard: boolean;
  tags: string[];
  data: unknown;
}

export interface Hand { pile: string; layout: Layout; cards: Offer[] }

export interface Preview { title: string; text: string | null; odds: number | null; locks: Lock[] }

export interface Reason { kind: string; words: string; tests: Lock[]; cards: string[]; amount: number | null }

export interface Explanation { canBeDealt: boolean; words: string; reasons: Reason[]; locks: Lock[]; chance: number; rivals: number }

export interface Quality {
  name: string;
  value: Value;
  label: string;
  valueLabel: string;
  kind: "number" | "flag" | "listed" | "text" | "any";
  level: string | null;
  min: number | null;
  max: number | null;
  options: string[];
  editable: boolean;
}

export interface Objective { id: string; text: string; hint: string | null; progress: number; target: number; met: boolean }

export interface Chapter { index: number; id: string; title: string; beats: number }

export interface StoryState { chapter: number; beat: number; choices: Record<string, string>; progress: Record<string, number>; finished: boolean }

export interface Entity { id: string; kind: string; name: string; fields: Fields }

export interface Speaker { id: string; name: string; role: string | null; color: string | null; portrait: Portrait | null; side: "left" | "right" }

export interface Item { id: string; name: string; count: number; picture: string | null; cell: [number, number] | null }

export interface NodeType { id: string; name: string; like: string | null; roles: { name: string; repeater: string | null; field: string }[] }

export interface Row { repeater: string; id: string; parent: string | null; fields: Fields; mentions: Mentions }

export interface TimedRow { lane: string; id: string; start: number; duration: number; text: string | null; fields: Fields }

/** Figures are fractions of the picture's size. */
export interface Place {
  picture: string | null;
  spots: { name: string | null; x: number; y: number }[];
  zones: { name: string | null; x: number; y: number; width: number; height: number }[];
}

export interface Line { speaker: Speaker | null; text: string; pause: number; note: string | null }

type Titled = { title: string | null; text: string | null };

/** A step made ready to draw. */
export type Show =
  | { kind: "title"; text: string; sub: string | null }
  | { kind: "say"; speaker: Speaker | null; text: string }
  | { kind: "choice"; id: string; title: string | null; confirm: string | null; options: Offer[] }
  | ({ kind: "objective" } & Objective)
  | { kind: "reward"; title: string | null; items: { resource: string; name: string; amount: number }[] }
  | { kind: "scene"; name: string; args: unknown }
  | { kind: "exchange"; lines: Line[]; replies: Offer[] }
  | ({ kind: "location"; doors: Offer[] } & Place & Titled)
  | ({ kind: "loot_roll" } & Titled)
  | { kind: "sequence"; length: number; rows: TimedRow[]; ends: Offer[] }
  | { kind: "teach"; title: string | null; prompt: string | null; rule: string; actions: string[]; known: boolean; nudges: Nudge[] }
  | { kind: "checkpoint"; spawn: string | null; line: Line | null }
  | { kind: "node"; title: string | null; speaker: Speaker | null; words: string[] };

export interface Nudge { delay: number; kind: string; speaker: Speaker | null; text: string | null }

/** A beat or a node. */
export interface Step {
  id: number;
  key: string;
  card: string | null;
  type: NodeType;
  show: Show;
  wasSaid: boolean;
  coversControls: boolean;
  skippable: boolean;
  choices: Offer[];
  received: Item[];
  scripts: string[];
  cast: Entity[];
  spoken: string[];
  fields: Fields;
  mentions: Mentions;
  grids: Record<string, { capacity: number; columns: number }>;
  rows: Row[];
}

export interface Command { kind: "command"; name: string; args: Fields; token: number }

type Happening =
  | { kind: "played"; card: string }
  | { kind: "text"; text: string }
  | { kind: "outcome"; outcome: string; data: unknown }
  | { kind: "check"; odds: number; passed: boolean }
  | Command
  | { kind: "retried" }
  | { kind: "met"; objective: string }
  | { kind: "ended"; ending: string };

export type StoryEvent = Happening | { kind: "step"; step: Step };

/** A step as it is presented. `Stage.isCurrent` takes its `visit`. */
export interface Visit { handler: string | null; shown: "arrival" | "again" | "restored" | "retried"; visit: number; step: Step }

/** What a stage tells. */
export type Message =
  | Happening
  | ({ kind: "step" } & Visit)
  | ({ kind: "handle" } & Visit)
  | { kind: "problem"; problem: Fault }
  | { kind: "line"; speaker: Speaker | null; text: string; pause: number; isRedraw: boolean; fields: Fields; mentions: Mentions; rows: Row[] }
  | { kind: "choices"; choices: Offer[] }
  | ({ kind: "location" } & Place)
  | { kind: "row_started"; row: TimedRow }
  | { kind: "row_ended"; row: TimedRow }
  | { kind: "prompt"; title: string | null; text: string }
  | { kind: "pulse" }
  | { kind: "hide_prompt" }
  | { kind: "restart"; spawn: string | null };

// What `storydeck serve` and its pages say to each other. The routes are the pages' own, and are not promised.
//
// Keys are the engine's, in snake_case. Every key is always there: what is absent is null or [].
// Every string is a writer's plain text, never markup. In one called `message`, `reason` or `words`, `backticks` mark names.

// ---------------------------------------------------------------------------------------------------------------
// 1. Views: what the components take. The crate `views` makes them from the engine alone.
// ---------------------------------------------------------------------------------------------------------------

export type Layout = "list" | "row" | "column";

/**
 * The deck's `theme`, under the same keys. Null leaves a thing to the component. The deck is refused unless each
 * colour is `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`, and each font has only letters, digits, spaces, `-` and `_`.
 */
export interface Theme {
  background: string | null;
  /** Boxes, cards and sheets. */
  panel: string | null;
  /** The face of a card in the hand. */
  card: string | null;
  text: string | null;
  muted: string | null;
  accent: string | null;
  border: string | null;
  /** A picture: a relative path of letters, digits, spaces and `-_./`. */
  backdrop: string | null;
  /** Families, first choice first, without quotes: `["Iowan Old Style", "Georgia", "serif"]`. */
  font: string[];
  title_font: string[];
  /** Of corners, in pixels, from 0 to 64. */
  radius: number | null;
  /** Letters a second, up to 1,000. 0 shows a line at once. */
  typing_speed: number | null;
  portraits: "disc" | "cutout" | null;
  /** For a pile that `hands` does not name. */
  hand: Layout | null;
  hands: Record<string, Layout>;
  /** The names of the qualities that the player is always shown. */
  status: string[];
}

/** `source`, like every picture, is as the deck wrote it. The server has it at `/deck/` + each part, encoded. */
export type Portrait = { icon: string } | { source: string; cols: number; rows: number; frame: number };

export interface Speaker {
  id: string;
  name: string;
  role: string | null;
  /** As written, and NOT checked. */
  color: string | null;
  portrait: Portrait | null;
  side: "left" | "right";
}

export interface Tracker {
  id: string;
  text: string;
  hint: string | null;
  /** The true count, which may be above the target. */
  progress: number;
  target: number;
  met: boolean;
}

/** Unset is null. */
export type Value = number | boolean | string | null;

/** A test that fails, as the deck spells it, with what it reads. `words` is both: "`puff >= 2` (puff is 1)". */
export interface Lock {
  test: string;
  values: { name: string; value: Value }[];
  words: string;
}

/** A card in a hand, a choice, a reply, a door, or an option of a choice beat. */
export interface Option {
  id: string;
  /** What to send back for it. Two choices of an imported story can share an id. */
  key: string;
  label: string;
  /** An option's `detail`. Null for a card, whose text is read once it is played. */
  detail: string | null;
  icon: string | null;
  portrait: Portrait | null;
  open: boolean;
  locks: Lock[];
  /** Of passing its check, from 0 to 1. */
  odds: number | null;
  was_taken: boolean;
  may_discard: boolean;
  tags: string[];
}

export interface Hand {
  pile: string;
  /** From the theme. "list" if it has none. */
  layout: Layout;
  cards: Option[];
}

export interface Item {
  id: string;
  name: string;
  count: number;
  /** The entity's first `media` field. */
  picture: string | null;
  cell: [number, number] | null;
}

export interface Line {
  /** Null for the narrator. */
  speaker: Speaker | null;
  /** It may be empty, and its pause still passes. */
  text: string;
  /** Seconds, after it. */
  pause: number;
  note: string | null;
}

/** By code. A text or code is a string, a speaker a Speaker, an entity `{id, kind, name}`, a variable `{name, value}`, items Item[]. */
export type Fields = Record<string, unknown>;

/** What a step shows. A type that is `like` a ready-made one has that one's kind. */
export type Show =
  | { kind: "title"; text: string; sub: string | null }
  | { kind: "say"; speaker: Speaker | null; text: string }
  | { kind: "choice"; id: string; title: string | null; confirm: string | null; options: Option[] }
  | ({ kind: "objective" } & Tracker)
  | { kind: "reward"; title: string | null; items: { resource: string; name: string; amount: number }[] }
  | { kind: "scene"; name: string; args: unknown }
  | { kind: "exchange"; lines: Line[]; replies: Option[] }
  | {
      kind: "location";
      title: string | null;
      text: string | null;
      picture: string | null;
      spots: { name: string | null; x: number; y: number }[];
      zones: { name: string | null; x: number; y: number; width: number; height: number }[];
      doors: Option[];
    }
  | { kind: "loot_roll"; title: string | null; text: string | null }
  /** Rows are in the order of their starts. `text` is a row's words, or else its first code. */
  | { kind: "sequence"; length: number; rows: { lane: string; start: number; duration: number; text: string | null; fields: Fields }[]; ends: Option[] }
  /** `known`: its `remember` flag is true, so a game shows nothing. */
  | { kind: "teach"; title: string | null; prompt: string | null; rule: string; actions: string[]; known: boolean; nudges: { delay: number; kind: string; speaker: Speaker | null; text: string | null }[] }
  | { kind: "checkpoint"; spawn: string | null; line: Line | null }
  /** Any other type: `words` are its texts that are not silent. */
  | { kind: "node"; title: string | null; speaker: Speaker | null; words: string[] };

export interface Step {
  /** The same when an arrival is shown again, as in another language. An undo can bring an id back. */
  id: number;
  key: string;
  type: { id: string; name: string };
  show: Show;
  was_said: boolean;
  covers_controls: boolean;
  skippable: boolean;
  /** The same as a show's options, replies, doors or ends. While there are any, the step is left by one of them. */
  choices: Option[];
  received: Item[];
  fields: Fields;
  rows: { repeater: string; id: string; parent: string | null; fields: Fields }[];
}

export interface Chapter {
  index: number;
  id: string;
  title: string;
}

// ---------------------------------------------------------------------------------------------------------------
// 2. Routes. A POST needs `Content-Type: application/json`, and at most 1 MiB.
//    Whatever is refused answers 4xx with a Refusal, and has changed nothing.
// ---------------------------------------------------------------------------------------------------------------
//
// GET  /                    workbench/index.html
// GET  /play                workbench/play.html
// GET  /workbench/…, /components/…    those two folders, with any folders in them
// GET  /base.css, /dom.js, /format.js     the report's own, for those to share
//      Their policy: default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;
//      connect-src 'self'; frame-src 'self'; frame-ancestors 'self'. So no inline script, and no import map.
// GET  /deck/PATH           a picture (png, jpg, gif, webp, avif, svg) in the deck's folder. Never cached.
// GET  /plotly.js           the chart library alone. Cached, by its ETag.
// GET  /report.js          the report's own script (all of page/*.js, linked), as in the file.
// GET  /report?id=N         the whole report, to be framed, or fetched and swapped in. It is the file of `sim --out` but that
//                           it has `<body data-served="N">`, takes its script from /report.js, and has NO `packed-plotly` block:
//                           chart.js must use a `Plotly` that is already there, or add `<script src="/plotly.js">`.
//                           Its findings have `<a class="play" href="/play?…" target="_blank">`. The last two reports are kept.
//
// GET  /api/bench           → Bench, at once
// GET  /api/bench?after=R   → Bench, as soon as its revision is not R, or after 25 seconds. Loop on it; on a failure, wait and ask again.
// POST /api/knobs           {values: Record<name, number>} → Bench. These replace all earlier values, so {} resets. No file is written.
//                           Send as often as a slider moves: stale work is cancelled.
//
// POST /api/plays           Begin → Play. The 32 that were used last are kept; an older one answers 404.
// GET  /api/plays/ID        → Play, with the news that it last had
// POST /api/plays/ID        Act → Play
// GET  /api/plays/ID/why?card=ID     → Why
// POST /api/plays/ID/odds   {player?: string, runs?: number} → Odds. By default "random", and 2,000 an option; at most 100,000.
//                           It stops after about two seconds with the runs that it has. A later call or Act stops it with 409.
// GET  /api/plays/ID/route  → the file for `storydeck replay --route`

export interface Refusal {
  error: string;
}

/** With its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** A share of runs. */
export interface Share extends Estimate {
  count: number;
}

/** How some runs came out. The counts add up to `runs`. */
export interface Outcomes {
  runs: number;
  /** Every ending of the deck, in its order. */
  endings: ({ id: string; bad: boolean } & Share)[];
  dead_ends: Share;
  /** Cut off at the turn limit. */
  unfinished: Share;
  errors: Share;
}

export interface Problem {
  severity: "error" | "warning";
  message: string;
  file: string | null;
  line: number | null;
  column: number | null;
  /** The source line, split at what is marked. */
  excerpt: { before: string; marked: string; after: string } | null;
  /** All of it as the terminal shows it, with the next step, for a <pre>. */
  text: string;
}

export interface Knob {
  name: string;
  min: number;
  max: number;
  /** Null if any number will do. */
  step: number | null;
  /** What the file says. */
  written: number;
  /** What is simulated and played. */
  value: number;
  about: string | null;
}

/** A figure that moved by more than noise. Shares are from 0 to 1. */
export interface Change {
  /** "ending", "objective", "card", "dead_ends", "turns" and so on. */
  kind: string;
  id: string;
  /** A whole sentence, with both figures and the interval. */
  words: string;
  unit: "share" | "number";
  before: number | null;
  after: number | null;
}

export interface Bench {
  /** Changes whenever anything below does. */
  revision: number;
  /** As typed. */
  path: string;
  /** The latest deck that loaded. Null if none has yet. */
  deck: {
    /** One higher for each good save and each move of a knob. When it changes, send an open playthrough {do: "sync"}. */
    version: number;
    title: string;
    theme: Theme;
    knobs: Knob[];
    players: string[];
    languages: string[];
    /** Ids, for asking why. */
    cards: string[];
    warnings: Problem[];
  } | null;
  /** Why the files as they are now cannot be used. While there are any, all else is of the last good deck. */
  errors: Problem[];
  /** What is being worked on. */
  stage: "loading" | "quick" | "full" | "check" | "done";
  /** First from a quick pass, and then from all the runs. Until the quick pass ends they are the last version's. */
  figures:
    | (Outcomes & {
        version: number;
        is_final: boolean;
        player: string;
        seed: number;
        /** The mean length of a run. */
        turns: Estimate;
        objectives: ({ id: string } & Share)[];
        cards: { all: number; played: number };
      })
    | null;
  /** The figures that the changes are measured from: those of the save before, or of the file while a knob is moved. */
  before: (Outcomes & { version: number; turns: Estimate }) | null;
  /** Largest first. Null until there are two versions and the comparison is made; [] if nothing moved. */
  changes: { version: number; since: "save" | "file"; runs: number; summary: string; list: Change[] } | null;
  /** The latest whole report, which may be of an older version. */
  report: {
    version: number;
    url: string;
    runs: number;
    passes: boolean;
    errors: number;
    warnings: number;
    /** Sentences: findings and failed expectations that the report before had not, and those that it had and this has not. */
    new: string[];
    gone: string[];
  } | null;
}

/**
 * With nothing, a new run from the server's seed. The report's links are `/play?` and these as a query, so pass the query on;
 * numbers may be strings. In the served report, the cards' section makes its own:
 *   a miss:   /play?report=N&run=12&turn=7      a card's route:   /play?report=N&card=ID (and &turn=T for a line of it)
 */
export interface Begin {
  seed?: number | string;
  language?: string;
  /** The report that the link stood in. */
  report?: number | string;
  /** A run of the report. It opens at the first pick of `turn`, or else where it stopped. Undo goes back through it. */
  run?: number | string;
  turn?: number | string;
  player?: string;
  /** The check's route to one of these. It opens at the first pick of `turn`, or else just before its last pick. */
  card?: string;
  ending?: string;
  finding?: number | string;
}

/** Each first carries the playthrough over to the latest deck, if that is newer. */
export type Act =
  /** Leaves a step that has no choices, or lets an idle turn pass. */
  | { do: "advance" }
  | { do: "skip" }
  /** Plays a card or takes a choice. */
  | { do: "pick"; key: string }
  | { do: "discard"; key: string }
  /** A string is read as a person would type it. Also takes `progress(ID)`. */
  | { do: "set"; quality: string; value: Value }
  | { do: "undo" }
  | { do: "retry" }
  | { do: "chapter"; id: string }
  | { do: "language"; code: string }
  | { do: "sync" };

/** What happened, in reading order. The step that is now up comes last, as `Play.step` too. */
export type News =
  | { kind: "turn"; turn: number }
  | { kind: "chapter"; id: string; title: string }
  /** A plain card's title and text: show them before the hand or the choices. In an imported story, a line that begins `= ` is a heading. */
  | { kind: "title"; text: string }
  | { kind: "text"; text: string }
  | { kind: "step"; step: Step }
  | { kind: "picked"; label: string }
  | { kind: "discarded"; label: string }
  | { kind: "check"; odds: number; passed: boolean }
  /** Awaited, and counted as done. */
  | { kind: "command"; name: string; args: Fields }
  | { kind: "received"; items: Item[] }
  | { kind: "retried" }
  | { kind: "changed"; by: "story" | "turn_end" | "start" | "retry" | "game" | "writer"; changes: { name: string; from: Value; to: Value }[] }
  | { kind: "met"; text: string }
  | { kind: "idle" };

export interface Quality {
  name: string;
  value: Value;
  /** Its name, and its level or else its value, as the player reads them in their language. */
  label: string;
  value_label: string;
  kind: "number" | "flag" | "listed" | "text" | "any";
  level: string | null;
  min: number | null;
  max: number | null;
  /** For "listed". */
  options: string[];
  /** False for one that is worked out. */
  editable: boolean;
}

export interface Play {
  id: string;
  /** One higher after each Act. Odds are of one revision. */
  revision: number;
  /** Of the deck that it is on. */
  version: number;
  title: string;
  theme: Theme;
  /** What the story was imported from, if that has marks of its own in text. */
  format: "twine" | "dendry" | null;
  /** Null for a route, whose dice were steered. */
  seed: number | null;
  language: string;
  /** The turn at hand, from 1. */
  turn: number;
  chapter: Chapter | null;
  chapters: Chapter[];
  /**
   * step: `step` is up, and waits for "advance". choice: `choices` are up, and `step` too if they are a step's.
   * hand: `hands` are up. idle: so are they, but nothing can be played, and "advance" lets the turn pass. over: see `finish`.
   */
  pause: "step" | "choice" | "hand" | "idle" | "over";
  step: Step | null;
  /** The plain card whose own choices are up, as it now reads. */
  card: { id: string; title: string | null; text: string | null } | null;
  /** At a dead end, those that are locked. */
  choices: Option[];
  /** Only the piles that show a card. */
  hands: Hand[];
  /** The objective beat that waits. Such a beat is never a pause of its own. */
  tracker: Tracker | null;
  /** The deck's `objectives`. */
  objectives: Tracker[];
  finish: { kind: "ending" | "dead_end" | "error"; ending: string | null; bad: boolean; turns: number; reason: string | null } | null;
  /** An ending's text is the last of it. Since the last Act, or all so far (the last 500) for a run or route that was just opened. Empty after an undo. */
  news: News[];
  /** Sentences for the designer: what an edit could not keep, where a route was opened, a value that was clamped. */
  notices: string[];
  qualities: Quality[];
  can: { undo: boolean; skip: boolean; retry: boolean };
}

export interface Why {
  card: string;
  in_hand: boolean;
  can_be_dealt: boolean;
  /** The whole answer. */
  words: string;
  reasons: string[];
  locks: Lock[];
}

export interface Odds {
  revision: number;
  player: string;
  /** Each run is cut off at this turn. */
  turn_limit: number;
  /** If the player goes on from here as they like. */
  here: Outcomes;
  /** For each open card or choice, if it is taken now. At most 24. */
  options: ({ key: string; id: string; label: string } & Outcomes)[];
}

// What `storydeck serve` and its pages say to each other. The routes are the pages' own, and are not promised.
//
// Keys are the engine's, in snake_case. Every key is always there: what is absent is null or [].
// Every string is a writer's plain text, never markup. In one called `message`, `reason` or `words`, `backticks` mark names.

// ---------------------------------------------------------------------------------------------------------------
// 1. Views: what the components take. The crate `views` makes them from the engine alone.
// ---------------------------------------------------------------------------------------------------------------

import type * as Shapes from "../../../bindings/js/src/shapes.js";

type Snake<Key> = Key extends `${infer First}${infer Rest}` ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${Snake<Rest>}` : Key;

/** A shape of the JavaScript package, with its keys as they are before that respells them. */
type View<Shape> = Shape extends unknown[] ? { [At in keyof Shape]: View<Shape[At]> } : Shape extends object ? { [Key in keyof Shape as Snake<Key>]: View<Shape[Key]> } : Shape;

export type Layout = Shapes.Layout;
export type Value = Shapes.Value;
export type Fields = Shapes.Fields;
/** The deck is refused unless its colours, fonts and backdrop are plain, so they are safe in a style. */
export type Theme = View<Shapes.Theme>;
/** `source`, like every picture, is as the deck wrote it. The server has it at `/deck/` + each part, encoded. */
export type Portrait = View<Shapes.Portrait>;
/** Its `color` is as written, and NOT checked. */
export type Speaker = View<Shapes.Speaker>;
/** `progress` is the true count, which may be above the target. */
export type Tracker = View<Shapes.Objective>;
export type Lock = View<Shapes.Lock>;
/** A card in a hand, a choice, a reply or a door. Its `key` is what to send back for it. */
export type Option = View<Shapes.Offer>;
export type Hand = View<Shapes.Hand>;
export type Item = View<Shapes.Item>;
/** Its text may be empty, and its pause, in seconds, still passes. */
export type Line = View<Shapes.Line>;
export type Show = View<Shapes.Show>;
/** Its `id` is the same when an arrival is shown again, as in another language. An undo can bring an id back. */
export type Step = View<Shapes.Step>;
export type Chapter = Omit<Shapes.Chapter, "beats">;
export type Quality = View<Shapes.Quality>;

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

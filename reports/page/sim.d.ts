// The parts of `sim --json` that the page reads. docs/measures.md says what each means.

export type Interval = [number, number];
export type Column = (number | null)[];
export type Rate = { runs: number; share: number; interval: Interval };
export type Mean = { mean: number; interval: Interval | null };
export type Shares = { share: number[]; low: number[]; high: number[] };
export type Curve = Shares & { at: number[] };
export type Bars = Shares & { from: number[]; to: number[] };
export type Bands = Record<"p10" | "p25" | "p50" | "p75" | "p90" | "p50_low" | "p50_high", Column>;

export type Percent = "p10" | "p50" | "p90" | "p99";
export type Percentiles = Record<Percent, number | null> & Record<`${Percent}_interval`, Column>;
export type Spread = Percentiles & { mean: number; mean_interval: Interval | null };
export type Timing = Percentiles & { curve: Curve | null; mean: number | null; mean_interval: Interval | null };
export type Timeliness = "early" | "on_time" | "late" | "never" | "cut_off";

export interface Goal extends Percentiles {
  id: string;
  curve: Curve | null;
  mean_turn: number | null;
  mean_turn_interval: Interval | null;
  window: ({ from: number; to: number } & Record<Timeliness, Rate>) | null;
  gap: (Spread & { runs: number }) | null;
  minutes: Timing | null;
}

export interface Order {
  runs: number;
  objectives_left_out: number;
  commonest: (Rate & { order: string[][] })[];
  orders_left_out: number;
  pairs: { first: string; second: string; both_runs: number; before: Rate; together: Rate; after: Rate }[];
}

export type Flow = { card?: string | null; chapter?: string | null; key?: string | null; per_run: number; interval: Interval | null };
export type Bound = { time: Mean; ever: Rate } | null;
type Flows = { id: string; sources: Flow[]; sinks: Flow[]; sources_left_out: number; sinks_left_out: number };

export interface Numeric extends Flows {
  kind: "number";
  min: number | null;
  max: number | null;
  resolution: number;
  bands: Bands;
  final: Spread & { bars: Bars };
  at_min: Bound;
  at_max: Bound;
}

export interface Listed extends Flows {
  kind: "listed" | "flag";
  values: string[];
  values_left_out: number;
  shares: number[][];
  final: Shares;
}

export interface Qualities {
  turns: number[];
  runs: number[];
  margin: number[];
  left_out: number;
  constant: string[];
  items: (Numeric | Listed)[];
}

export type Habit = { id: string; per_run: number; interval: Interval | null };

export interface Variety {
  counts: "eligible" | "on_offer";
  turns: number[];
  runs: number[];
  eligible: Bands;
  new: Shares;
  longest_stretch: Spread & { bars: Bars };
  cards_seen: Mean;
  repeat_share: Mean;
  repeated: Habit[];
  crowding: (Habit & { share_of_turns: number; plays_per_run: number })[];
  playthroughs: { number: number[]; new_share: number[]; low: number[]; high: number[] };
}

export interface CardsByTurn {
  from: number[];
  to: number[];
  turns_played: number[];
  cards: { id: string; first: number; plays: number[] }[];
  left_out: number;
}

export type Verdict = "dominates" | "safer" | "riskier" | "shifts" | "no_effect" | "unclear";

export interface Option {
  kind: "choice" | "card";
  card: string | null;
  id: string;
  taken_runs: number;
  passed_runs: number;
  verdict: Verdict | null;
  taken: number[];
  passed: number[];
  shift: number[];
  low: number[];
  high: number[];
  bad: { shift: number; interval: Interval } | null;
}

export interface Effects {
  causal: boolean;
  margin: number;
  outcomes: { id: string; kind: string; bad: boolean }[];
  verdicts: Record<Verdict, number>;
  left_out: number;
  options: Option[];
}

export interface Details {
  runs: number;
  play_time: { words_per_minute: number; estimated_share: number | null } | null;
  qualities: Qualities;
  variety: Variety;
  cards_by_turn: CardsByTurn;
  effects: Effects;
}

export type Average = { mean: number; mean_interval: Interval | null };

export interface Story {
  runs: number;
  chapters: ({ id: string; turns: Spread | null; minutes: Spread | null } & Record<"reached" | "finished" | "ended", Rate>)[];
  loot: { roll: string; id: string; rolls: number; draws: number; drawn: Rate }[];
  items: { id: string; received: Rate; per_run: Average | null }[];
  checkpoints: { id: string; reached: Rate; retried: Rate; retries: Average | null; most_retries: number }[];
}

/** One player's results. */
export interface Sim {
  title: string | null;
  player: string;
  turn_limit: number;
  runs: number;
  outcomes: Record<"ended" | "dead_end" | "turn_limit" | "error", number>;
  turns: Spread & { min: number; max: number; bars: Bars; minutes: Timing | null };
  endings: (Goal & { runs: number; bad: boolean; implied: boolean })[];
  objectives: (Goal & { met_runs: number; assumed: boolean })[];
  story: Story | null;
  order: Order | null;
  details: Details | null;
  others: Sim[];
}

/** What page/figures.rs packs. */
export interface Figures {
  sim: Sim;
  /** Each card that the figures name, with its place in the deck. */
  cards: [string, number][];
}

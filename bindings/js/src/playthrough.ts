import { CARD, type Deck, PILE, QUALITY } from "./deck.js";
import { type Engine, Owned } from "./engine.js";
import type * as shapes from "./shapes.js";

/** How a playthrough begins. */
export interface Start {
  /** A whole number below 2 to the 64th, 0 by default. Above 2 to the 53rd it must be a bigint. */
  seed?: number | bigint;
  /** Those that do not start as the deck says. */
  qualities?: Record<string, number | boolean | string>;
  language?: string;
}

/** The bytes of one card of a hand, and how many a first try has room for. */
const [SLOT, USUAL] = [8, 32];

/** Stands for a `Start`, where the engine has made the playthrough already. */
class Made {
  constructor(readonly address: number) {}
}

function write(deck: Deck, calls: "sd_set" | "sd_setup", address: number, quality: string, value: unknown): number {
  const { engine } = deck;
  const number = deck.find(QUALITY, quality);
  if (typeof value === "number") return engine.calls[`${calls}_number`](address, number, value);
  if (typeof value === "boolean") return engine.calls[`${calls}_flag`](address, number, Number(value));
  if (typeof value === "string") return engine.lend([value], (at) => engine.calls[`${calls}_text`](address, number, at));
  throw new TypeError(`a quality holds a number, a boolean or a string, not ${value}`);
}

function begin(deck: Deck, start: Start): number {
  if (typeof start !== "object") throw new TypeError("give the seed in an object, as in `{ seed: 7 }`");
  const { seed = 0, qualities = {}, language } = start;
  const isWhole = typeof seed === "bigint" || Number.isSafeInteger(seed);
  if (!isWhole || seed < 0 || seed >= 2n ** 64n) throw new RangeError(`${seed} is no seed; give a whole number from 0 up`);
  const { engine } = deck;
  const setup = engine.pointer(engine.calls.sd_setup_new(deck.owned.address));
  try {
    for (const [name, value] of Object.entries(qualities)) engine.check(write(deck, "sd_setup", setup, name, value));
    if (language !== undefined) engine.check(engine.lend([language], (at) => engine.calls.sd_setup_language(setup, at)));
    return engine.calls.sd_setup_start(setup, BigInt(seed));
  } finally {
    engine.calls.sd_setup_free(setup);
  }
}

/** One player's way through a deck. */
export class Playthrough {
  /** @internal */
  readonly engine: Engine;
  /** @internal */
  readonly owned: Owned;
  /** @internal Hands a stage's messages to its listeners. */
  teller: (() => void) | null = null;
  #calls: Engine["calls"];

  constructor(
    readonly deck: Deck,
    start: Start = {},
  ) {
    [this.engine, this.#calls] = [deck.engine, deck.engine.calls];
    const address = start instanceof Made ? start.address : begin(deck, start);
    this.owned = new Owned(this.engine, address, this.#calls.sd_game_free, deck.owned);
  }

  /** Goes on from a save. `notices` then lists what no longer fitted the deck. */
  static restore(deck: Deck, save: string): Playthrough {
    const address = deck.engine.lend([save], (at) => deck.engine.calls.sd_game_restore(deck.owned.address, at));
    return new Playthrough(deck, new Made(address) as Start);
  }

  /** A copy to look ahead in. It has no stage. */
  copy(): Playthrough {
    return new Playthrough(this.deck, new Made(this.#calls.sd_game_copy(this.address)) as Start);
  }

  /** Frees it, and any stage with it. Otherwise the garbage collector does, in its own time. */
  free(): void {
    this.owned.release();
  }

  [Symbol.dispose](): void {
    this.free();
  }

  /** A save, which loads in every language and every later release. */
  save(): string {
    return this.engine.take(this.#calls.sd_save(this.address));
  }

  /** Goes on from a save in place of this playthrough, keeping any stage. */
  load(save: string): void {
    this.told(this.engine.lend([save], (at) => this.#calls.sd_load(this.address, at)));
  }

  /** What no longer fitted the deck in the last save that was opened. */
  get notices(): shapes.Notice[] {
    return this.engine.take(this.#calls.sd_notices(this.address));
  }

  /** Whether the run goes on. */
  get isPlaying(): boolean {
    return this.engine.check(this.#calls.sd_is_playing(this.address)) === 1;
  }

  /** How the run stands, with its ending or its error. */
  get status(): shapes.Status {
    return this.engine.take(this.#calls.sd_status(this.address));
  }

  /** The number of turns completed. */
  get turn(): number {
    return this.engine.check(this.#calls.sd_turn(this.address));
  }

  /** The card last played. */
  get current(): string | null {
    return this.engine.take(this.#calls.sd_current(this.address));
  }

  /** What happened in the last call that moved the story. */
  get events(): shapes.StoryEvent[] {
    return this.engine.take(this.#calls.sd_events(this.address));
  }

  /** A quality's value. */
  get(quality: string): shapes.Value {
    return this.engine.take(this.#calls.sd_get(this.address, this.deck.find(QUALITY, quality)));
  }

  /** Writes a quality, as an effect would. */
  set(quality: string, value: number | boolean | string): void {
    this.told(write(this.deck, "sd_set", this.address, quality, value));
  }

  /** The name of the level at which a quality stands. */
  level(quality: string): string | null {
    return this.engine.take(this.#calls.sd_level(this.address, this.deck.find(QUALITY, quality)));
  }

  /** Each quality, with its words in the player's language. */
  qualities(): shapes.Quality[] {
    return this.engine.take(this.#calls.sd_qualities(this.address));
  }

  /** How often a card has been played. */
  plays(card: string): number {
    return this.engine.check(this.#calls.sd_plays(this.address, this.deck.find(CARD, card)));
  }

  /** How each of the deck's objectives stands. */
  objectives(): shapes.Objective[] {
    return this.engine.take(this.#calls.sd_objectives(this.address));
  }

  /** Every eligible card of a pile. It rolls no dice, and changes no later hand. */
  peek(pile: string): shapes.Eligible[] {
    return this.engine.take(this.#calls.sd_peek(this.address, this.deck.find(PILE, pile)));
  }

  /** Deals a pile. */
  deal(pile: string): shapes.Dealt[] {
    const number = this.deck.find(PILE, pile);
    const size = this.#calls.sd_deal(this.address, number, this.engine.room(SLOT * USUAL), USUAL);
    const hand = size < 0 ? [] : this.#cards(number, size);
    this.told(size);
    return hand;
  }

  /** What is left of a pile's last deal. */
  hand(pile: string): shapes.Dealt[] {
    const number = this.deck.find(PILE, pile);
    return this.#cards(number, this.engine.check(this.#calls.sd_hand(this.address, number, this.engine.room(SLOT * USUAL), USUAL)));
  }

  /** Every hand that the player picks from, with all that is needed to draw it. */
  hands(): shapes.Hand[] {
    return this.engine.take(this.#calls.sd_hands(this.address));
  }

  /** Plays a card from a hand, up to its first choice. */
  play(card: string): void {
    this.told(this.#calls.sd_play(this.address, this.deck.find(CARD, card)));
  }

  /** Whether `discard` would take this card now. */
  canDiscard(card: string): boolean {
    return this.engine.check(this.#calls.sd_can_discard(this.address, this.deck.find(CARD, card))) === 1;
  }

  /** Throws a card of a kept hand back into its pile. */
  discard(card: string): void {
    this.told(this.#calls.sd_discard(this.address, this.deck.find(CARD, card)));
  }

  /** Plays the top card of the next `auto` pile that has one, and gives it. */
  autoPlay(): string | null {
    return this.#played(this.#calls.sd_auto_play(this.address, this.engine.room(SLOT)));
  }

  /** Deals any pile and plays its top unlocked card, if it has one. */
  playTop(pile: string): string | null {
    return this.#played(this.#calls.sd_play_top(this.address, this.deck.find(PILE, pile), this.engine.room(SLOT)));
  }

  /** The choices on offer, open or locked. */
  get choices(): shapes.Offer[] {
    return this.engine.check(this.#calls.sd_has_choices(this.address)) ? this.engine.take(this.#calls.sd_choices(this.address)) : [];
  }

  /** Takes an open choice, by its id or as `choices` gave it, and plays on up to the next. */
  choose(choice: string | shapes.Offer): void {
    this.told(this.#calls.sd_choose(this.address, this.#choice(choice)));
  }

  /** Ends the turn. */
  endTurn(): void {
    this.told(this.#calls.sd_end_turn(this.address));
  }

  /** A card's title, text, odds and locks, as things stand. */
  preview(card: string): shapes.Preview {
    return this.engine.take(this.#calls.sd_preview(this.address, this.deck.find(CARD, card)));
  }

  /** Why a card can or cannot be dealt. It looks at the whole pile, so it is no job for every frame. */
  explain(card: string): shapes.Explanation {
    return this.engine.take(this.#calls.sd_explain(this.address, this.deck.find(CARD, card)));
  }

  /** The tests of a choice that fail. */
  explainChoice(choice: string | shapes.Offer): shapes.Lock[] {
    return this.engine.take(this.#calls.sd_explain_choice(this.address, this.#choice(choice)));
  }

  /** The beat or node to show. */
  get step(): shapes.Step | null {
    return this.engine.take(this.#calls.sd_step(this.address));
  }

  /** Leaves the step, unless it is a choice or an objective that is not met. Says whether it did. */
  advance(): boolean {
    return this.told(this.#calls.sd_advance(this.address));
  }

  /** Passes over titles and lines, and says whether it moved. */
  skip(): boolean {
    return this.told(this.#calls.sd_skip(this.address));
  }

  /** Looks one step further back in the history, and says whether it could. */
  back(): boolean {
    return this.told(this.#calls.sd_back(this.address));
  }

  /** Undoes one `back`, and says whether it could. */
  forward(): boolean {
    return this.told(this.#calls.sd_forward(this.address));
  }

  /** The items that exits have handed over and no step has carried yet. */
  get unclaimed(): shapes.Item[] {
    return this.engine.take(this.#calls.sd_unclaimed(this.address));
  }

  /** The current chapter. */
  get chapter(): shapes.Chapter | null {
    return this.engine.take(this.#calls.sd_chapter(this.address));
  }

  /** The objective that the chapters wait at. */
  get tracker(): shapes.Objective | null {
    return this.engine.take(this.#calls.sd_tracker(this.address));
  }

  /** Adds to an objective's progress, and says whether that changed it. */
  report(objective: string, amount = 1): boolean {
    return this.told(this.engine.lend([objective], (at) => this.#calls.sd_report(this.address, at, amount)));
  }

  /** Replaces an objective's progress, and says whether that changed it. */
  reportTotal(objective: string, total: number): boolean {
    return this.told(this.engine.lend([objective], (at) => this.#calls.sd_report_total(this.address, at, total)));
  }

  /** Where the chapters stand, with the picks and the progress. */
  get storyState(): shapes.StoryState {
    return this.engine.take(this.#calls.sd_story_state(this.address), (asWritten) => asWritten);
  }

  set storyState(state: Partial<shapes.StoryState>) {
    this.told(this.engine.lend([JSON.stringify(state)], (at) => this.#calls.sd_set_story_state(this.address, at)));
  }

  /** The command that the story waits for. */
  get command(): shapes.Command | null {
    return this.engine.take(this.#calls.sd_command(this.address));
  }

  /** Whether the wait with this token is over. */
  isStale(token: number): boolean {
    return token < 0 || this.engine.check(this.#calls.sd_is_stale(this.address, token)) === 1;
  }

  /** Ends the wait for a command and plays on. With a stale token it does nothing, and says so. */
  complete(token: number): boolean {
    return token >= 0 && this.told(this.#calls.sd_complete(this.address, token));
  }

  /** The name of the latest checkpoint. */
  get checkpoint(): string | null {
    return this.engine.take(this.#calls.sd_checkpoint(this.address));
  }

  /** Goes back to the latest checkpoint at once, and says whether there was one. */
  retry(): boolean {
    return this.told(this.#calls.sd_retry(this.address));
  }

  /** An entity, with its fields as they now stand. */
  entity(id: string): shapes.Entity {
    return this.engine.take(this.engine.lend([id], (at) => this.#calls.sd_entity(this.address, at)));
  }

  /** A speaker. For an id that is not declared, one whose name is that id. */
  speaker(id: string): shapes.Speaker {
    return this.engine.take(this.engine.lend([id], (at) => this.#calls.sd_speaker(this.address, at)));
  }

  /** The code of the language that the story is read in. It may be set at any point. */
  get language(): string {
    return this.engine.take(this.#calls.sd_language(this.address));
  }

  set language(code: string) {
    this.told(this.engine.lend([code], (at) => this.#calls.sd_set_language(this.address, at)));
  }

  /** The name of the story, in the player's language. */
  get storyTitle(): string | null {
    return this.engine.take(this.#calls.sd_story_title(this.address));
  }

  /** @internal */
  get address(): number {
    return this.owned.address;
  }

  /** @internal Lets any stage tell what came of a call, even of one that failed. Gives its yes or no. */
  told(result: number): boolean {
    // A listener's own calls may replace the last error.
    const failure = result < 0 ? this.engine.failure() : null;
    this.teller?.();
    if (failure) throw failure;
    return result !== 0;
  }

  /** The hand that a call has just written. */
  #cards(pile: number, size: number): shapes.Dealt[] {
    const at = this.engine.room(SLOT * size);
    if (size > USUAL) this.#calls.sd_hand(this.address, pile, at, size);
    const hand = [];
    for (let slot = at; slot < at + SLOT * size; slot += SLOT) {
      const { words } = this.engine;
      hand.push(this.deck.dealt(words[slot >>> 2], words[(slot >>> 2) + 1]));
    }
    return hand;
  }

  #played(result: number): string | null {
    const played = result > 0 ? this.deck.dealt(this.engine.words[this.engine.room(SLOT) >>> 2], 1).card : null;
    this.told(result);
    return played;
  }

  #choice(choice: string | shapes.Offer): number {
    if (typeof choice === "string") return this.engine.lend([choice], (at) => this.#calls.sd_find_choice(this.address, at));
    // WebAssembly would take anything else for choice 0.
    if (!(choice?.handle >= 0)) throw new TypeError("give a choice's id, or one of `choices`");
    return choice.handle;
  }
}

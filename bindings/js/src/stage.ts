import type { Playthrough } from "./playthrough.js";
import type { Command, Message, Visit } from "./shapes.js";

const READY_MADE = ["exchange", "location", "loot_roll", "sequence", "teach", "checkpoint"] as const;

/** The name of a ready-made handler, which is that of its type too. */
export type ReadyMade = (typeof READY_MADE)[number];

/** A claim on one type of node: your own, which errors call by its `name`, or a ready-made one. */
export type Handler = { name: string; type: string; present: (visit: Visit) => void } | { name: ReadyMade; type: string; present?: undefined };

/** The six handlers of the six ready-made types. */
export function readyMade(): Handler[] {
  return READY_MADE.map((name) => ({ name, type: name }));
}

type Listener = { kind: string; hear: (message: Message) => void };

/**
 * Connects a playthrough's beats, nodes and commands to a game. Each call on either tells all that came
 * of it before it returns, and a listener may make any call.
 */
export class Stage {
  #listeners: Listener[] = [];
  #handlers = new Map<string, (visit: Visit) => void>();
  #hooks = new Map<string, (command: Command) => void>();
  #isTelling = false;

  /** Gives a playthrough a stage for good. */
  constructor(readonly game: Playthrough) {
    this.#call("open");
    game.teller = () => this.#tell();
  }

  /** Listens for one kind of message, or with `"*"` for all. Gives a way to stop. */
  on<Kind extends Message["kind"] | "*">(kind: Kind, listener: (message: Kind extends "*" ? Message : Message & { kind: Kind }) => void): () => void {
    const entry = { kind, hear: listener } as Listener;
    this.#listeners = [...this.#listeners, entry];
    return () => void (this.#listeners = this.#listeners.filter((it) => it !== entry));
  }

  /** Adds handlers. A list that is refused adds none. */
  install(handlers: Handler[]): void {
    const { engine } = this.game;
    const texts = Array.from(handlers, (it) => (it ? [it.name, it.type ?? "", it.present ? null : it.name] : [null, null, null]));
    const result = engine.lend(texts.flat(), (...addresses) => {
      const claims = engine.room(4 * addresses.length);
      addresses.forEach((address, nth) => (engine.words[claims / 4 + nth] = address));
      return engine.calls.sd_stage_install(this.game.address, claims, handlers.length);
    });
    engine.check(result);
    for (const { type, present } of handlers) if (present) this.#handlers.set(type, present);
  }

  /** Has `hook` begin each command of this name. The story waits for `game.complete(command.token)`. */
  hook(command: string, hook: (command: Command) => void): void {
    this.#hooks.set(command, hook);
    this.#call("hook", [command]);
  }

  /** Presents what the playthrough opened with. */
  start(): void {
    this.#call("start");
  }

  /** Lets time pass, makes any retry that was asked for, and reads the input. */
  tick(seconds: number): void {
    this.game.told(this.game.engine.calls.sd_stage_tick(this.game.address, seconds));
  }

  /** Presents the step and any prompt again. */
  redraw(): void {
    this.#call("redraw");
  }

  /** Completes a lesson whose rule is `dismissed`, and says whether it did. */
  dismiss(): boolean {
    return this.#call("dismiss");
  }

  /** Asks to go back to the latest checkpoint on the next tick, unless a command's token is stale by then. */
  requestRetry(token = 0): boolean {
    return token >= 0 && this.#call("request_retry", [], token);
  }

  /** Takes down what the handlers have up. Moves are refused until a load or a restart. */
  stop(): void {
    this.#call("stop");
  }

  /** Begins again from a copy of a playthrough of the same deck, with the same handlers and hooks. */
  restart(game: Playthrough): void {
    if (game.deck !== this.game.deck) throw new TypeError("that playthrough is of another deck");
    // The engine cannot both read and change one playthrough.
    const copy = game.copy();
    try {
      this.#call("restart", [], copy.address);
    } finally {
      copy.free();
    }
  }

  /** Whether the story still stands at that `visit`. Ask before a timer of yours moves it. */
  isCurrent(visit: number): boolean {
    return visit >= 0 && this.#call("is_current", [], visit);
  }

  /** An action has gone down. It counts as pressed on the next tick, and then as held. */
  press(action: string): void {
    this.#call("press", [action]);
  }

  /** An action has come up. */
  release(action: string): void {
    this.#call("release", [action]);
  }

  /** A stick is pushed this far, from -1 to 1, until it is pushed another way. */
  push(action: string, amount: number): void {
    this.#call("push", [action], amount);
  }

  /** What prompts show for an action, such as "[Space]". */
  setGlyph(action: string, glyph: string): void {
    this.#call("set_glyph", [action, glyph]);
  }

  /** Whether a sequence whose time has run out offers its ends, and does not take the last. */
  waitAtEnds(waits = true): void {
    this.#call("wait_at_ends", [], Number(waits));
  }

  #call(name: string, texts: string[] = [], ...numbers: number[]): boolean {
    const { engine, address } = this.game;
    return this.game.told(engine.lend(texts, (...addresses) => engine.calls[`sd_stage_${name}`](address, ...addresses, ...numbers)));
  }

  #tell(): void {
    // What comes of a listener's own call is told after all that was waiting.
    if (this.#isTelling) return;
    this.#isTelling = true;
    const { engine, owned } = this.game;
    try {
      for (let value; !owned.isFreed && (value = engine.calls.sd_stage_poll(owned.address)); ) {
        const message = engine.take<Message>(value);
        for (const { kind, hear } of this.#listeners) if (kind === "*" || kind === message.kind) hear(message);
        if (message.kind === "handle") this.#handlers.get(message.step.type.id)?.(message);
        else if (message.kind === "command") this.#hooks.get(message.name)?.(message);
      }
    } finally {
      this.#isTelling = false;
    }
  }
}

import type { Fault } from "./shapes.js";

/** A call was refused. Unless its code is `run_failed`, it has changed nothing. */
export class StorydeckError extends Error {
  override name = "StorydeckError";

  constructor(
    message: string,
    /** Its kind, such as `locked` or `bad_deck`. */
    readonly code: string,
    /** Each fault of a deck that did not load. */
    readonly faults: Fault[] = [],
  ) {
    super(message);
  }
}

/// <reference lib="esnext.disposable" preserve="true" />

export { Deck, type DeckOptions } from "./deck.js";
export { StorydeckError } from "./error.js";
export { Playthrough, type Start } from "./playthrough.js";
export type * from "./shapes.js";
export { type Handler, type ReadyMade, Stage, readyMade } from "./stage.js";

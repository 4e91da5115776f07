// Web components that show a story. They take plain data and raise events, and know nothing of the engine.

export { StoryBackdrop, backdrop } from "./backdrop.js";
export { StoryChoices, choices } from "./choices.js";
export { StoryDialogue, dialogue } from "./dialogue.js";
export { StoryExchange, exchange } from "./exchange.js";
export { StoryHand, hand } from "./hand.js";
export { setLabels } from "./labels.js";
export { StoryLocation, place } from "./location.js";
export { StoryNode, node } from "./node.js";
export { StoryPassage, passage } from "./passage.js";
export { StoryPortrait, portrait } from "./portrait.js";
export { StoryReward, reward } from "./reward.js";
export { StorySequence, sequence } from "./sequence.js";
export { StoryStatus, status } from "./status.js";
export { applyTheme } from "./theme.js";
export { StoryTitle, title } from "./title.js";
export { StoryTracker, tracker } from "./tracker.js";

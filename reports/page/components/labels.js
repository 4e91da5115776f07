// The components' own few words, which a game may translate.

export const labels = {
  next: "Continue",
  skip: "Skip",
  confirm: "Confirm",
  collect: "Collect",
  reward: "Reward",
  locked: "Locked",
  discard: "Discard",
  chance: "Chance",
  taken: "Taken before",
  hand: "What you can do",
  objective: "Objective",
  objectives: "Objectives",
  done: "Done",
  qualities: "Qualities",
  noPicture: "No picture",
};

/**
 * Replaces some of them, in whatever is drawn from now on.
 * @param {Partial<typeof labels>} words
 */
export function setLabels(words) {
  Object.assign(labels, words);
}

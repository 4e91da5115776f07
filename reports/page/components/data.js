// The plain data that the components take. A picture is always a URL.

/**
 * Words, or runs of them with a style. A blank line starts a paragraph. It is never read as markup.
 * @typedef {string | (string | Run)[]} Words
 */

/**
 * @typedef {object} Run
 * @property {string} text
 * @property {"emphasis" | "strong" | "mention" | "key" | "code"} style
 */

/**
 * An icon, or a picture. With `cols` and `rows` the picture is a sprite sheet, and `frame` counts its cells from 0.
 * A picture stands in a disc, unless it is a `cutout`.
 * @typedef {{icon: string} | {source: string, cols?: number, rows?: number, frame?: number, cutout?: boolean}} Portrait
 */

/**
 * @typedef {object} Speaker
 * @property {string} name
 * @property {string | null} [role]
 * @property {string | null} [color]
 * @property {"left" | "right" | null} [side]
 * @property {Portrait | null} [portrait]
 */

/**
 * A card in the hand, or a choice.
 * @typedef {object} Card
 * @property {string} id What `story-choose` gives back.
 * @property {Words} title
 * @property {Words | null} [detail]
 * @property {string | null} [label] A word or two above the title, such as its pile.
 * @property {Portrait | null} [portrait]
 * @property {string | null} [art] Names its landscape, in place of its id.
 * @property {boolean} [locked]
 * @property {Words[]} [reasons] Why it is locked.
 * @property {number | null} [chance] That its check passes, from 0 to 1.
 * @property {boolean} [taken] The player has taken it before.
 * @property {boolean} [discardable]
 * @property {string | null} [shortcut] A key to show on it. Listening for that is up to the game.
 */

/**
 * @typedef {object} Line
 * @property {Speaker | null} [speaker] The narrator, if absent.
 * @property {Words} text
 * @property {number | null} [pause] The seconds that follow it in an exchange.
 */

/**
 * @typedef {object} Item
 * @property {string} name
 * @property {number} amount
 * @property {Portrait | null} [portrait]
 */

/**
 * What came of a pick, such as `coin +2`.
 * @typedef {object} Change
 * @property {string} text
 * @property {"up" | "down" | "passed" | "failed" | "done" | null} [kind]
 */

/**
 * @typedef {object} Objective
 * @property {Words} text
 * @property {Words | null} [hint]
 * @property {number} progress
 * @property {number} target
 */

/**
 * @typedef {object} Quality
 * @property {string} name
 * @property {string} text What is shown of its value.
 * @property {number | null} [share] How far it is from its least to its most, from 0 to 1.
 */

/**
 * @typedef {object} Theme
 * @property {string | null} [background] A colour, as the next seven are.
 * @property {string | null} [panel]
 * @property {string | null} [ink]
 * @property {string | null} [muted]
 * @property {string | null} [accent]
 * @property {string | null} [border]
 * @property {string | null} [card]
 * @property {string | null} [cardInk]
 * @property {string | null} [font] A list of families.
 * @property {string | null} [headingFont]
 * @property {string | null} [radius] A length.
 */

export {};

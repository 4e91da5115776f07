// Writes numbers for people to read, as the terminal does.

const grouped = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export function whole(value) {
  return grouped.format(value);
}

/**
 * Three digits, or all that stand before the point.
 * @param {number | null | undefined} value
 */
export function number(value) {
  if (value == null) return "–";
  if (Math.abs(value) >= 1e15) return value.toExponential(2);
  return (Math.abs(value) >= 100 ? grouped : rounded).format(value || 0).replace("-", "−");
}

/**
 * `1 run`, `2 runs`.
 * @param {number} value
 * @param {string} noun
 * @param {string} [plural]
 */
export function count(value, noun, plural = `${noun}s`) {
  return `${whole(value)} ${value === 1 ? noun : plural}`;
}

/**
 * Enough decimal places to show the first digit of `size`, and at least one.
 * @param {number} size
 */
function places(size) {
  return size > 0 ? Math.min(12, Math.max(1, Math.ceil(-Math.log10(size) - 1e-6))) : 1;
}

/**
 * @param {number} value
 * @param {number} digits
 * @param {(value: number) => number} round
 */
function outward(value, digits, round) {
  return (round(value * 10 ** digits) / 10 ** digits).toFixed(digits);
}

/**
 * Only none reads as 0%, and only all as 100%.
 * @param {number} share From 0 to 1.
 */
export function percent(share) {
  if (share <= 0 || share >= 1) return share <= 0 ? "0%" : "100%";
  const [value, digits] = [share * 100, places(100 * Math.min(share, 1 - share))];
  // An exact half goes to the even digit, as in the terminal. Only a binary fraction can be one.
  const scaled = value * 10 ** digits;
  const goesDown = Number.isInteger(value * 2 ** (digits + 1)) && scaled % 2 === 0.5;
  return `${(goesDown ? Math.floor(scaled) / 10 ** digits : value).toFixed(digits)}%`;
}

/**
 * Wilson's 95% interval.
 * @param {number} hits
 * @param {number} runs
 * @returns {[number, number]}
 */
export function wilson(hits, runs) {
  if (runs === 0) return [0, 1];
  const z = 1.959963984540054;
  const centre = (hits + (z * z) / 2) / (runs + z * z);
  const reach = (z * Math.sqrt((hits * (runs - hits)) / runs + (z * z) / 4)) / (runs + z * z);
  return [hits === 0 ? 0 : centre - reach, hits === runs ? 1 : centre + reach];
}

/**
 * The interval of a rate, rounded outwards: `40.2–42.2`, `below 0.04%` or `above 99.96%`.
 * @param {number} hits
 * @param {number} runs
 */
export function interval(hits, runs) {
  const [low, high] = wilson(hits, runs).map((end) => end * 100);
  if (hits === 0) return `below ${outward(high, places(high), Math.ceil)}%`;
  if (hits === runs) return `above ${outward(low, places(100 - low), Math.floor)}%`;
  const digits = places((100 * Math.min(hits, runs - hits)) / runs);
  return `${outward(low, digits, Math.floor)}–${outward(high, digits, Math.ceil)}`;
}

/**
 * `41.2% (40.2–42.2)`.
 * @param {number} hits
 * @param {number} runs
 */
export function rate(hits, runs) {
  return runs === 0 ? "–" : `${percent(hits / runs)} (${interval(hits, runs)})`;
}

/**
 * `the random player`.
 * @param {string} name
 */
export function playerName(name) {
  return name.startsWith("seeker:") ? `the seeker of ${name.slice("seeker:".length)}` : `the ${name} player`;
}

/**
 * A share whose interval is given: `41.2% (40.2–42.2)`.
 * @param {number} share
 * @param {number} low
 * @param {number} high
 */
export function shareWithin(share, low, high) {
  const digits = places(100 * Math.min(share, 1 - share));
  // Scaling leaves dust, which rounding outwards would make a whole digit of.
  const ends = `${outward(low * 100 + 1e-9, digits, Math.floor)}–${outward(high * 100 - 1e-9, digits, Math.ceil)}`;
  return low < high ? `${percent(share)} (${ends})` : percent(share);
}

/**
 * A value and its interval, which is left out where it lies within the rounding.
 * @param {number | null} value
 * @param {(number | null)[] | null} ends
 */
export function within(value, ends) {
  const [low = null, high = null] = ends ?? [];
  if (value == null || number(low) === number(high)) return number(value);
  if (low == null || high == null) return `${number(value)} (${number(low ?? high)} or ${low == null ? "less" : "more"})`;
  return `${number(value)} (${number(low)}${low < 0 ? " to " : "–"}${number(high)})`;
}

/**
 * `3`, or `4–7`.
 * @param {number | null} from
 * @param {number | null} to
 */
export function span(from, to) {
  const write = (/** @type {number | null} */ it) => (it != null && Number.isInteger(it) && it >= 0 ? whole(it) : number(it));
  return from === to ? write(from) : `${write(from)}${(from ?? 0) < 0 ? " to " : "–"}${write(to)}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

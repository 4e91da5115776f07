// How fresh the deck stays, within a run and from one run to the next.

import { figure, plain } from "./chart.js";
import { count, number, percent, playerName, shareWithin, whole, within } from "./format.js";
import { cardLink, grid, lead, openCard, tablePanel, whose } from "./parts.js";
import { axis, band, faint, fan, fanNumbers, histogram, histogramRows, playerLine, rowAxis, rowBars, rowsHeight, series, shareAt, shares, steps, trusted } from "./plots.js";

/** @typedef {import("./sim.js").Variety & {player: string, index: number, whose: string}} Variety */

/**
 * A share along turns or playthroughs, for every player.
 * @param {{title: string, whose: string, about: string, along: string, share: string}} words
 * @param {(import("./sim.js").Shares & {x: number[], player: string})[]} lines
 */
function freshness({ along, share, ...words }, lines) {
  const tips = (/** @type {typeof lines[0]} */ it) => it.x.map((x, at) => `${plain(it.player, 30)}, ${along.toLowerCase()} ${whole(x)}: ${shareAt(it, at)}`);
  return figure({
    ...words,
    plot: () => ({
      traces: lines.flatMap((it, at) => [...band(it.x, it.low, it.high, faint(series(at), 0.22)), playerLine(at, it.player, { x: it.x, y: it.share, tips: tips(it) })]),
      layout: { showlegend: lines.length > 1, hovermode: "x", xaxis: steps(along, 1, Math.max(...lines.map((it) => it.x.at(-1) ?? 1))), yaxis: shares(share, 1) },
    }),
    numbers: () => ({ head: ["Player", along, share], rows: lines.flatMap((it) => it.x.map((x, at) => [it.player, whole(x), shareAt(it, at)])) }),
  });
}

/**
 * The cards that do something most.
 * @param {Variety} variety
 * @param {import("./sim.js").Habit[]} cards
 * @param {{title: string, about: string, unit: string}} words
 */
function habits({ whose, index }, cards, { unit, ...words }) {
  if (cards.length === 0) return null;
  const rows = cards.slice(0, 10).map(({ id, per_run: value, interval }) => {
    const [low, high] = interval ?? [value, value];
    return { id, value, low, high, tip: `${plain(id)}: ${within(value, interval)}` };
  });
  return figure({
    ...words,
    whose,
    height: rowsHeight(rows.length) - rows.length * 5,
    plot: (width) => ({ traces: [rowBars(rows, series(index))], layout: { xaxis: axis(unit), yaxis: rowAxis(rows.map((it) => it.id), width) } }),
    numbers: () => ({ head: ["Card", unit], rows: cards.map((it) => [cardLink(it.id), within(it.per_run, it.interval)]) }),
    onClick: (point) => openCard(rows[point.pointIndex].id),
  });
}

/** @param {Variety} variety */
function choice(variety) {
  const turns = variety.turns.slice(0, trusted(variety.runs));
  const isDealt = variety.counts === "eligible";
  return figure({
    title: isDealt ? "Cards that could be dealt" : "Choices on offer",
    whose: variety.whose,
    about: "Where this runs low, the story has little to draw on.",
    plot: () => ({
      traces: fan(variety.index, turns, variety.eligible),
      layout: { showlegend: true, hovermode: "x", xaxis: steps("Turn", 1, turns.at(-1) ?? 1), yaxis: axis(isDealt ? "Cards" : "Choices", { rangemode: "tozero" }) },
    }),
    numbers: () => fanNumbers(variety, variety.eligible),
  });
}

/** @param {Variety} variety */
function stretch({ longest_stretch: { bars, p50, p90 }, whose, index }) {
  return figure({
    title: "The longest stretch with nothing new",
    whose,
    about: p90 ? `Typically ${count(p50 ?? 0, "turn")}, and ${number(p90)} or more for the unlucky tenth.` : "In 9 runs of 10 or more, every turn brings a new card.",
    plot: () => histogram(index, bars, "Turns in a row"),
    numbers: () => ({ head: ["Turns in a row", "Share of runs"], rows: histogramRows(bars) }),
  });
}

/** @param {Variety} variety */
function summary({ player, cards_seen, repeat_share, playthroughs: { new_share } }) {
  const repeats = repeat_share.mean > 0 ? `${percent(repeat_share.mean)} of its plays are repeats` : "repeats none";
  return lead(
    `In an average run ${playerName(player)} plays ${number(cards_seen.mean)} different ${cards_seen.mean === 1 ? "card" : "cards"}, and ${repeats}.`,
    new_share.length >= 10 &&
      `On a second playthrough ${percent(new_share[1])} is still new, on a third ${percent(new_share[2])}, and on a tenth ${percent(new_share[9])}.`,
  );
}

/**
 * @param {import("./sim.js").Sim[]} sims
 * @param {number} player
 */
export function variety(sims, player) {
  const all = sims.flatMap((sim, index) => (sim.details ? [{ ...sim.details.variety, player: sim.player, index, whose: whose([sim], sim.details.runs) }] : []));
  const own = all[player];
  if (!own?.turns.length) return [lead(`No run of ${playerName(sims[player].player)} lasts a turn.`)];
  const everyone = whose(sims, sims[0].details?.runs ?? 0);
  const inRun = freshness(
    { title: "New cards within a run", whose: everyone, about: "How often a turn brings a card that this run has not played.", along: "Turn", share: "Turns with a new card" },
    all.map((it) => ({ ...it.new, x: it.turns.slice(0, trusted(it.runs)), player: it.player })),
  );
  const again =
    own.playthroughs.number.length > 0 &&
    freshness(
      { title: "Playing again", whose: everyone, about: "How much of each playthrough a returning player has never seen.", along: "Playthrough", share: "Cards that are new" },
      all.map(({ playthroughs: it, player }) => ({ ...it, x: it.number, share: it.new_share, player })),
    );
  const compared = all.map(({ player, cards_seen, repeat_share: { mean, interval }, longest_stretch }) => [
    player,
    within(cards_seen.mean, cards_seen.interval),
    shareWithin(mean, ...(interval ?? [mean, mean])),
    within(longest_stretch.mean, longest_stretch.mean_interval),
  ]);
  return [
    summary(own),
    grid(
      choice(own),
      inRun,
      stretch(own),
      again,
      habits(own, own.repeated, { title: "The most repeated cards", about: "These may want more variants, or a cooldown.", unit: "Repeats in a run" }),
      habits(own, own.crowding, { title: "Cards that crowd the hand", about: "Each takes a place that another card could have had.", unit: "Turns on offer in a run" }),
    ),
    tablePanel("An average run", `${everyone}.`, { head: ["Player", "Different cards", "Plays that are repeats", "Longest stretch with nothing new"], rows: compared }),
  ];
}

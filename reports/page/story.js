// Pacing by chapter, loot odds and retries.

import { figure, plain } from "./chart.js";
import { capital, count, number, percent, playerName, rate, span, whole, wilson, within } from "./format.js";
import { cardLink, code, grid, lead, most, say, tablePanel, whose } from "./parts.js";
import { axis, rowAxis, rowBars, rowsHeight, series, shares } from "./plots.js";

/** @typedef {import("./sim.js").Sim} Sim */
/** @typedef {import("./sim.js").Story} Story */
/** @typedef {{value: number, low: number, high: number, words: string}} Point */

/** The most rows in a chart. Its table has them all. */
const ROWS = 40;

/**
 * @param {number} hits
 * @param {number} all
 * @returns {Point}
 */
function share(hits, all) {
  const [low, high] = all ? wilson(hits, all) : [0, 0];
  return { value: all && hits / all, low, high, words: all ? rate(hits, all) : "–" };
}

/**
 * @param {import("./sim.js").Average | null} it
 * @returns {Point}
 */
function average(it) {
  const value = it?.mean ?? 0;
  const [low, high] = it?.mean_interval ?? [value, value];
  return { value, low, high, words: it ? within(value, low < high ? [low, high] : null) : "–" };
}

/**
 * A bar for each name and player.
 * @param {Sim[]} sims
 * @param {{title: string, about: string, head: string, unit?: string}} words Without a unit, the bars are shares.
 * @param {string[]} names
 * @param {(story: Story) => Point[]} points
 */
function bars(sims, { title, about, head, unit }, names, points) {
  const all = sims.map((sim) => (sim.story ? points(sim.story) : []));
  const shown = names.slice(0, ROWS);
  const trace = (/** @type {Sim} */ sim, /** @type {number} */ at) => {
    const rows = shown.map((name, row) => ({ ...all[at][row], tip: `${plain(name)}<br>${plain(sim.player)}: ${all[at][row].words}` }));
    return rowBars(rows, series(at), sim.player);
  };
  return figure({
    title,
    whose: whose(sims, sims[0].story?.runs ?? 0),
    about: names.length > ROWS ? `${about} These are the first ${ROWS}, and “Numbers” has them all.` : about,
    height: rowsHeight(shown.length, sims.length),
    plot: (width) => ({
      traces: sims.map(trace),
      layout: {
        showlegend: sims.length > 1,
        bargap: 0.3,
        xaxis: unit ? axis(unit, { rangemode: "tozero" }) : shares("Share", 1),
        yaxis: rowAxis(shown, width),
      },
    }),
    numbers: () => ({ head: [head, ...sims.map((sim) => sim.player)], rows: names.map((name, row) => [name, ...all.map((it) => it[row].words)]) }),
  });
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function chapters(sims, player) {
  const { story, objectives, player: who } = sims[player];
  if (!story) return [];
  const { chapters: all, runs } = story;
  const names = all.map((it) => it.id);
  const hasMinutes = all.some((it) => it.minutes);
  const lost = (/** @type {Story["chapters"][number]} */ it) => it.reached.runs - it.finished.runs;
  const [hardest, longest] = [most(all, lost), most(all, (it) => it.minutes?.mean ?? it.turns?.mean ?? 0)];
  const assumed = objectives.filter((it) => it.assumed).flatMap((it, at) => [at > 0 && ", ", code(it.id)]);
  const sentence = lead(
    `${capital(playerName(who))} finishes the last chapter in ${percent(all[all.length - 1].finished.runs / runs)} of runs.`,
    lost(hardest) > 0 && say`The rest stop most often in ${code(hardest.id)} (${percent(lost(hardest) / runs)} of runs).`,
    all.length > 1 && longest.minutes && say`The longest is ${code(longest.id)}, at ${number(longest.minutes.mean)} minutes on average.`,
    assumed.length > 0 && say`Nothing in the deck advances ${assumed}, so a gain of 1 a turn is assumed.`,
  );
  const finished = { title: "Runs that finish each chapter", about: "As a share of all runs.", head: "Chapter" };
  const length = { title: "How long each chapter takes", about: "The average of the runs that finish it.", head: "Chapter", unit: hasMinutes ? "Minutes" : "Turns" };
  const usual = (/** @type {import("./sim.js").Spread | null} */ it) => [average(it).words, it ? span(it.p10, it.p90) : "–"];
  return [
    sentence,
    grid(
      bars(sims, finished, names, (it) => it.chapters.map((chapter) => share(chapter.finished.runs, it.runs))),
      bars(sims, length, names, (it) => it.chapters.map((chapter) => average(hasMinutes ? chapter.minutes : chapter.turns))),
    ),
    tablePanel("Chapter by chapter", `${whose([sims[player]], runs)}. Turns pass only while an objective waits.`, {
      head: ["Chapter", "Reached", "Finished", "Ended early", "Turns", "8 in 10 take", ...(hasMinutes ? ["Minutes", "8 in 10 take"] : [])],
      rows: all.map((it) => [
        it.id,
        ...[it.reached, it.finished, it.ended].map((part) => rate(part.runs, runs)),
        ...usual(it.turns),
        ...(hasMinutes ? usual(it.minutes) : []),
      ]),
    }),
  ];
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function loot(sims, player) {
  const { story } = sims[player];
  if (!story) return [];
  const { loot: outcomes, items, runs } = story;
  const rarest = items.length > 0 && most(items, (it) => -it.received.runs);
  const odds = { title: "The odds of each outcome", about: "As a share of the times that its roll was made.", head: "Roll and outcome" };
  return [
    rarest && lead(say`${items.length > 1 ? "The rarest item is" : "The only item is"} ${code(rarest.id)}, which ${percent(rarest.received.runs / runs)} of runs receive.`),
    grid(
      outcomes.length > 0 && bars(sims, odds, outcomes.map((it) => `${it.roll}/${it.id}`), (it) => it.loot.map((row) => share(row.draws, row.rolls))),
      items.length > 0 &&
        tablePanel("Items", `${whose([sims[player]], runs)}. What a retry takes back is not counted.`, {
          head: ["Item", "Received in", "A run"],
          rows: items.map((it) => [it.id, rate(it.received.runs, runs), average(it.per_run).words]),
        }),
    ),
  ];
}

/**
 * @param {Sim[]} sims
 * @param {number} player
 */
export function retries(sims, player) {
  const { story } = sims[player];
  if (!story) return [];
  const { checkpoints, runs } = story;
  const worst = most(checkpoints, (it) => it.retries?.mean ?? 0);
  return [
    lead(
      worst.retried.runs > 0
        ? say`Runs go back most to ${code(worst.id)}: ${number(worst.retries?.mean)} times on average, and up to ${count(worst.most_retries, "time")}.`
        : say`No run went back to a checkpoint. Its ${code("fails")} says how often the simulated player should.`,
    ),
    tablePanel("Retries by checkpoint", `${whose([sims[player]], runs)}. The average is of the runs that reach it.`, {
      head: ["Checkpoint", "Reached", "Retried", "Retries", "Most"],
      rows: checkpoints.map((it) => [cardLink(it.id), rate(it.reached.runs, runs), rate(it.retried.runs, runs), average(it.retries).words, whole(it.most_retries)]),
    }),
  ];
}

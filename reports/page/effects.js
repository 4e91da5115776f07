// What each pick does to the way a run ends.

import { figure, plain } from "./chart.js";
import { el } from "./dom.js";
import { capital, count, percent, playerName, whole } from "./format.js";
import { cardLink, code, controls, lead, live, menu, most, note, openCard, say, table, whose } from "./parts.js";
import { axis, rowAxis, rowBars, rowsHeight, series } from "./plots.js";

/** @typedef {import("./sim.js").Effects} Effects */
/** @typedef {import("./sim.js").Option} Option */
/** @typedef {{name: string, of: (option: Option) => {value: number, low: number, high: number}}} Outcome */

/** @type {Record<import("./sim.js").Verdict, [string, string]>} */
const VERDICTS = {
  dominates: ["always the safest", "warn"],
  safer: ["safer", "good"],
  riskier: ["riskier", "bad"],
  shifts: ["changes the odds", ""],
  no_effect: ["changes nothing", "warn"],
  unclear: ["too few runs to say", ""],
};

/**
 * A scene's id without the file that it shares with the scene that offers it.
 * @param {string} card
 * @param {string} id
 */
function local(card, id) {
  const file = `${card.split(".")[0]}.`;
  return id.startsWith(file) ? id.slice(file.length - 1) : id;
}

/** @param {Option} option */
function name({ kind, card, id }) {
  return kind === "card" || card == null ? id : `${card} / ${local(card, id)}`;
}

/** @param {Option} option */
function linked({ kind, card, id }) {
  return card == null ? id : [cardLink(card), kind === "choice" && ` / ${local(card, id)}`];
}

/** @param {number} shift */
function points(shift) {
  const size = Math.abs(shift * 100).toFixed(1);
  return size === "0.0" ? size : `${shift < 0 ? "−" : "+"}${size}`;
}

/** @param {{value: number, low: number, high: number}} shift */
function shifted({ value, low, high }) {
  return `${points(value)} (${points(low)} to ${points(high)})`;
}

/**
 * The least that a shift can be, so that a wild figure from a few runs does not lead the list.
 * @param {{low: number, high: number}} shift
 */
function surely({ low, high }) {
  return Math.max(low, -high);
}

/**
 * Among hundreds of comparisons, some look sure by luck. The verdict allows for that.
 * @param {Option} option
 * @param {{low: number, high: number}} shift
 */
function isClear({ verdict }, shift) {
  return surely(shift) > 0 && verdict !== "unclear" && verdict !== "no_effect";
}

/** @param {Effects["outcomes"][0]} outcome */
function outcomeName({ id, kind }) {
  return kind === "ending" ? id : kind === "stuck" ? "getting stuck" : "being cut off";
}

/**
 * @param {Effects} effects
 * @returns {Outcome[]}
 */
function outcomesOf({ outcomes }) {
  return outcomes.map((outcome, at) => ({
    name: outcomeName(outcome),
    of: (option) => ({ value: option.shift[at], low: option.low[at], high: option.high[at] }),
  }));
}

/** @type {Outcome} */
const ANY_BAD = {
  name: "any bad ending",
  of: ({ bad }) => ({ value: bad?.shift ?? 0, low: bad?.interval[0] ?? 0, high: bad?.interval[1] ?? 0 }),
};

/**
 * The outcome that an option moves most surely.
 * @param {Effects} effects
 * @param {Option} option
 */
function largest(effects, option) {
  const all = outcomesOf(effects).map((outcome, at) => ({ at, name: outcome.name, ...outcome.of(option) }));
  return most(all, surely);
}

/**
 * @param {Effects} effects
 * @param {string} who
 */
function summary(effects, who) {
  const option = most(effects.options, (it) => {
    // Of two sides of one choice, the one that leads somewhere is the easier to read.
    const shift = largest(effects, it);
    return surely(shift) * (shift.value > 0 ? 1.01 : 1) + Number(isClear(it, shift));
  });
  const top = largest(effects, option);
  const { dominates, no_effect, unclear } = effects.verdicts;
  const isSure = isClear(option, top);
  const odds = say`${code(top.name)} follows in ${percent(option.taken[top.at])} of runs, against ${percent(option.passed[top.at])} after another pick`;
  return lead(
    isSure ? say`For ${who}, the pick that ${effects.causal ? "matters" : "tells"} most is ${code(name(option))}. After it, ${odds}.` : `No pick clearly changes how the runs of ${who} end.`,
    effects.causal && [
      dominates > 0 && `${count(dominates, "pick is", "picks are")} safer than every rival. `,
      no_effect > 0 && `${count(no_effect, "pick changes", "picks change")} nothing about how runs end. `,
      !isSure && unclear > 0 && `More runs may settle ${count(unclear, "pick")}.`,
    ],
  );
}

/**
 * @param {Effects} effects
 * @param {Outcome} outcome
 * @param {string} whose
 */
function chart({ options, causal }, outcome, whose) {
  const rank = (/** @type {{option: Option, low: number, high: number}} */ it) => surely(it) + Number(isClear(it.option, it));
  const all = options.map((option) => ({ option, ...outcome.of(option) })).sort((a, b) => rank(b) - rank(a));
  const rows = all.slice(0, 14).sort((a, b) => b.value - a.value);
  return figure({
    title: `Picks that ${causal ? "change" : "go with"} the odds of ${outcome.name}`,
    whose: `${whose}; ${causal ? "cause and effect" : "correlation only"}`,
    about: "Right is likelier than after another pick, and left less likely. A grey bar may be luck. Click a bar to see its card.",
    height: rowsHeight(rows.length),
    plot: (width) => ({
      traces: [
        rowBars(
          rows.map((it) => ({ value: it.value * 100, low: it.low * 100, high: it.high * 100, tip: `${plain(name(it.option))}<br>${shifted(it)} points` })),
          rows.map((it) => series(!isClear(it.option, it) ? 7 : it.value > 0 ? 1 : 0)),
        ),
      ],
      layout: { bargap: 0.3, xaxis: axis("Percentage points", { zeroline: true }), yaxis: rowAxis(rows.map((it) => name(it.option)), width) },
    }),
    numbers: () => ({
      head: ["Pick", "Runs that took it", "Runs that did not", "Change, in points"],
      rows: all.map((it) => [linked(it.option), whole(it.option.taken_runs), whole(it.option.passed_runs), shifted(it)]),
    }),
    onClick: (point) => openCard(rows[point.pointIndex].option.card),
  });
}

/**
 * @param {Effects} effects
 * @param {string} whose
 */
function list(effects, whose) {
  const present = Object.entries(VERDICTS).filter(([key]) => effects.options.some((it) => it.verdict === key));
  let wanted = 0;
  const row = (/** @type {Option} */ option) => {
    const top = largest(effects, option);
    const [verdict, tone] = option.verdict ? VERDICTS[option.verdict] : ["correlation", ""];
    return [linked(option), el("span", { class: `badge ${tone}` }, verdict), top.name, percent(option.taken[top.at]), percent(option.passed[top.at]), shifted(top)];
  };
  const head = ["Pick", "Verdict", "Ending most affected", "If taken", "If not", "Change, in points"];
  const rows = () => effects.options.filter((it) => wanted === 0 || it.verdict === present[wanted - 1][0]).map(row);
  const { node, refresh } = live(() => [table("Every pick", { head, rows: rows(), words: 3 }, 10)]);
  const choose = (/** @type {number} */ index) => {
    wanted = index;
    refresh();
  };
  return el(
    "div",
    { class: "panel" },
    el("h3", {}, "Pick by pick"),
    note(
      `${whose}. Each is counted the first time in a run that it is open beside another.`,
      effects.causal && ` “Changes nothing” means that no ending moves by more than ${whole(effects.margin * 100)} points.`,
      effects.left_out > 0 && ` This leaves out ${count(effects.left_out, "pick")} with smaller or less certain effects.`,
    ),
    present.length > 1 && controls(menu("Show", ["every verdict", ...present.map((it) => it[1][0])], choose)),
    node,
  );
}

/**
 * @param {import("./sim.js").Sim[]} sims
 * @param {number} player
 */
export function effects(sims, player) {
  const { details, endings } = sims[player];
  const who = playerName(sims[player].player);
  if (!details?.effects.options.length || details.effects.outcomes.length === 0) {
    return [lead(endings.length ? `The runs of ${who} hold too few picks between options to compare.` : "This deck names no endings, so there are no odds for a choice to shift.")];
  }
  const { effects } = details;
  const runs = whose([sims[player]], details.runs);
  const caution = effects.causal
    ? [el("span", { class: "badge good" }, "Cause and effect"), ` ${capital(who)} picks by lot, so a difference comes from the pick itself, given that play goes on at random.`]
    : [el("span", { class: "badge warn" }, "Correlation only"), ` ${capital(who)} has reasons for its picks, so a difference may come from the situation and not from the pick. The random player shows causes.`];
  const outcomes = [...(effects.options[0].bad ? [ANY_BAD] : []), ...outcomesOf(effects)];
  let outcome = effects.options[0].bad ? ANY_BAD : outcomes[0];
  const { node, refresh } = live(() => [chart(effects, outcome, runs)]);
  const choose = (/** @type {number} */ index) => {
    outcome = outcomes[index];
    refresh();
  };
  return [summary(effects, who), note(caution), controls(menu("Odds of", outcomes.map((it) => it.name), choose)), node, list(effects, runs)];
}

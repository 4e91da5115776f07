// Replays a file of the conformance vectors through the public API, in Node or in a browser.

import { Deck, Playthrough, Stage, StorydeckError } from "../dist/index.js";

const camel = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const ownKeys = /"(was_taken|may_discard|can_be_dealt|was_said|covers_controls|is_redraw|is_auto|value_label|title_font|typing_speed)":/g;
const handler = (word) => word.includes("=") && { name: word.split("=")[0], type: word.split("=")[1], present: word.startsWith("own") ? () => {} : undefined };
const argument = (word) => (/^(-?[\d.]+|true|false)$/.test(word) ? JSON.parse(word) : word);

/** Gives each call with what it gave and what it should have. `read` gives the bytes of a file in `folder`. */
export async function replay(folder, name, read) {
  let deck, game, stage, setup, saved, failure, heard;
  const text = async (file) => new TextDecoder().decode(await read(new URL(file, folder)));
  const begin = (made) => void ([game, stage] = [made, null]);
  const setUp = (more) => {
    new Playthrough(deck, { ...setup, ...more }).free();
    setup = { ...setup, ...more };
  };
  const pairs = (hand) => hand.map((it) => [it.card, it.playable]);
  const turn = (pile) => {
    const hand = game.deal(pile);
    const first = hand.find((it) => it.playable);
    if (first) game.play(first.card);
    game.endTurn();
    return hand.map((it) => it.card).join(" ");
  };
  const own = {
    deck_load: async (file) => void (deck = await Deck.load(new URL(file, folder))),
    deck_from_text: async (file) => void (deck = await Deck.fromText(await text(file), file)),
    deck_from_bytes: async (file) => void (deck = await Deck.fromBytes(await read(new URL(file, folder)))),
    error: () => ({ code: failure.code, message: failure.message, faults: failure.faults }),
    setup_new: () => void (setup = {}),
    setup_number: (quality, value) => own.setup_text(quality, argument(value)),
    setup_flag: (quality, value) => own.setup_text(quality, argument(value)),
    setup_text: (quality, value) => setUp({ qualities: { ...setup.qualities, [quality]: value } }),
    setup_language: (language) => setUp({ language }),
    setup_start: (seed) => begin(new Playthrough(deck, { ...setup, seed: BigInt(seed) })),
    game_new: (seed) => begin(new Playthrough(deck, { seed: BigInt(seed) })),
    game_restore: (save) => begin(Playthrough.restore(deck, save === "saved" ? saved : save)),
    game_copy: () => begin(game.copy()),
    save: () => (saved = game.save()),
    load: (save) => game.load(save === "saved" ? saved : save),
    get_number: (quality) => game.get(quality),
    set_number: (quality, value) => game.set(quality, argument(value)),
    set_flag: (quality, value) => game.set(quality, argument(value)),
    set_text: (quality, value) => game.set(quality, value),
    set_language: (code) => void (game.language = code),
    set_story_state: (json) => void (game.storyState = JSON.parse(json)),
    has_choices: () => game.choices.length > 0,
    deal: (pile) => pairs(game.deal(pile)),
    hand: (pile) => pairs(game.hand(pile)),
    turns: (pile, length) => Array.from({ length }, () => turn(pile)),
    stage_open: () => {
      [stage, heard] = [new Stage(game), []];
      stage.on("*", (message) => heard.push(message));
    },
    stage_install: (...words) => stage.install(words.map(handler)),
    stage_hook: (command) => stage.hook(command, () => {}),
    stage_poll: () => heard.splice(0),
    stage_restart: (seed) => stage.restart(new Playthrough(deck, { seed: BigInt(seed) })),
  };
  const byName = (call, words) => {
    const [, prefix, rest] = /^(deck_|stage_|)(.*)$/.exec(call);
    const owner = { deck_: deck, stage_: stage, "": game }[prefix];
    // JavaScript has no way to make such a call.
    if (!owner) throw new StorydeckError("no stage", "no_stage");
    if (!(camel(rest) in owner)) throw new Error(`there is no ${call}`);
    const found = owner[camel(rest)];
    return typeof found === "function" ? found.apply(owner, words.map(argument)) : found;
  };

  const results = [];
  for (const [at, line] of (await text(name)).split(/\r?\n/).entries()) {
    if (!line.includes("\t")) continue;
    const [call, ...words] = line.split("\t");
    const written = words.pop();
    const isSave = call === "save" && !written.startsWith('{"error"');
    const expected = isSave ? written : JSON.parse(written.replace(ownKeys, camel));
    let found;
    try {
      found = (await (own[call] ? own[call](...words) : byName(call, words))) ?? null;
    } catch (error) {
      if (!(error instanceof StorydeckError)) throw error;
      [failure, found] = [error, { error: error.code }];
    }
    results.push({ place: `${name}:${at + 1}`, call, found, expected });
  }
  return results;
}

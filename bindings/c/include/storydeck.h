/* storydeck: deals hands of storylets. docs/c.md is the manual.
 *
 * A call that gives a pointer gives null if it fails, and one that gives an SdResult gives a number
 * below 0. sd_error_message then says why. All text is UTF-8, and ends in a zero byte.
 *
 * Generated: edit bindings/c/src, and run `STORYDECK_REWRITE_HEADER=1 cargo test -p storydeck-c`. */

#ifndef STORYDECK_H
#define STORYDECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A pointer is null, text is not UTF-8, or a number is of another deck.
#define SD_BAD_ARGUMENT -1

// The deck could not be loaded.
#define SD_BAD_DECK -2

// The save could not be read.
#define SD_BAD_SAVE -3

// The deck has nothing of that name.
#define SD_UNKNOWN_NAME -4

// Several choices have that id, and none of them is on offer.
#define SD_AMBIGUOUS -5

// The quality cannot hold that value, or holds another kind.
#define SD_BAD_VALUE -6

// The card has not been dealt, or is no longer eligible.
#define SD_NOT_IN_HAND -7

// The card or choice is shown, but its `needs` does not hold.
#define SD_LOCKED -8

// No such choice is on offer.
#define SD_NOT_OFFERED -9

// The card cannot be thrown back this turn.
#define SD_NO_DISCARD -10

// A choice must be made first.
#define SD_CHOICE_WAITING -11

// A step must be advanced first.
#define SD_STEP_WAITING -12

// A command must be completed first.
#define SD_SUSPENDED -13

// The deck has no chapters.
#define SD_NO_CHAPTERS -14

// The run or its stage has stopped.
#define SD_OVER -15

// The deck did something impossible, such as dividing by zero.
#define SD_RUN_FAILED -16

// A list of handlers was refused.
#define SD_BAD_HANDLERS -17

// The call needs a stage, and the playthrough has none.
#define SD_NO_STAGE -18

// storydeck has a bug. Free the playthrough, and report it.
#define SD_INTERNAL -19

// Nothing: what JSON calls null. This and the next five are what `sd_value_kind` gives.
#define SD_NOTHING 0

// True or false.
#define SD_FLAG 1

// A number.
#define SD_NUMBER 2

// Text in UTF-8.
#define SD_TEXT 3

// Values in order.
#define SD_LIST 4

// Values by key, in order.
#define SD_MAP 5

// A card or a node, for `sd_find` and `sd_name`.
#define SD_CARD 0

// A pile.
#define SD_PILE 1

// A quality, or a field of an entity such as `mara.trust`.
#define SD_QUALITY 2

// A choice. For one that is on offer, use `sd_find_choice`.
#define SD_CHOICE 3

// A deck. It never changes, and threads may share it.
typedef struct SdDeck SdDeck;

// A playthrough: one player's way through a deck. Use it from one thread at a time.
typedef struct SdGame SdGame;

// How a playthrough begins.
typedef struct SdSetup SdSetup;

// Plain data: nothing, a flag, a number, text, a list or a map. A call that gives one without
// `const` gives it to you, to free with `sd_value_free`. Its parts last as long as it does.
typedef struct SdValue SdValue;

// Below 0, one of the errors above. Otherwise what was asked for: 0 for done, 1 or 0 for yes or
// no, a count, or the number of a card, pile, quality or choice.
typedef int32_t SdResult;

// A card in a hand.
typedef struct {
  // Its number.
  int32_t card;
  // 1 if its `needs` held when the hand was dealt, and else 0.
  int32_t playable;
} SdDealt;

// A handler's claim on a type of node.
typedef struct {
  // What errors and messages call it. Null makes this an empty entry, which is refused.
  const char *name;
  // The id of the type.
  const char *node_type;
  // The ready-made handler that does the work, such as "exchange". With null, each step of the
  // type comes as a `handle` message.
  const char *ready_made;
} SdHandler;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The code of this thread's last error, or 0 if it has had none.
SdResult sd_error_code(void);

// What went wrong, for a person. It is never null, and lasts until this thread's next error.
const char *sd_error_message(void);

// The last error's `code` by name, its `message`, and the `faults` of a deck that did not load.
SdValue *sd_error(void);

// The release of this library, such as "0.1.0".
const char *sd_version(void);

// Frees a value and all its parts. Null is ignored.
void sd_value_free(SdValue *value);

// Its kind, from `SD_NOTHING` to `SD_MAP`.
SdResult sd_value_kind(const SdValue *value);

// The flag. Any other kind is an error, and gives false.
bool sd_value_flag(const SdValue *value);

// The number. Any other kind is an error, and gives NaN.
double sd_value_number(const SdValue *value);

// The text, with a zero byte after it. Any other kind is an error, and gives null.
const char *sd_value_text(const SdValue *value);

// How many items a list or a map has, or how many bytes text has. Nothing has 0.
SdResult sd_value_size(const SdValue *value);

// The item of a list or a map at this place, from 0.
const SdValue *sd_value_at(const SdValue *value, int32_t place);

// The key of a map at this place, from 0.
const char *sd_value_key(const SdValue *value, int32_t place);

// The item of a map that has this key. A key that is absent gives nothing, as a blank field does,
// and so does any key of nothing.
const SdValue *sd_value_get(const SdValue *value, const char *key);

// The value as JSON on one line.
const char *sd_value_json(const SdValue *value);

// Opens a compiled deck. The bytes may be freed afterwards.
SdDeck *sd_deck_from_bytes(const uint8_t *bytes, size_t length);

// Loads a file or a folder, source or compiled, as the command does.
SdDeck *sd_deck_load(const char *path);

// Loads text: JSON, CSV or Twine if `name` ends so, and else YAML. No file that it names is read.
SdDeck *sd_deck_from_text(const char *name, const char *text);

// Frees a deck. Its playthroughs go on without it. Null is ignored.
void sd_deck_free(SdDeck *deck);

// Its title, theme, languages, piles, qualities, objectives, endings and warnings.
SdValue *sd_deck_outline(const SdDeck *deck);

// The name of every card.
SdValue *sd_deck_cards(const SdDeck *deck);

// A card's id, pile, tags and data.
SdValue *sd_deck_card(const SdDeck *deck, SdResult card);

// The number of the part with this name. It holds only for this deck, so save names. If this
// fails, any call that is given its result fails in the same way.
SdResult sd_find(const SdDeck *deck, int32_t kind, const char *name);

// The name of the part with this number. It lasts as long as the deck.
const char *sd_name(const SdDeck *deck, int32_t kind, SdResult part);

// Starts a playthrough from the deck's own values.
SdGame *sd_game_new(const SdDeck *deck, uint64_t seed);

// Goes on from a save. `sd_notices` then lists what no longer fitted the deck.
SdGame *sd_game_restore(const SdDeck *deck, const char *save);

// A copy to look ahead in. It has no stage.
SdGame *sd_game_copy(const SdGame *game);

// Frees a playthrough, and any stage with it. Null is ignored.
void sd_game_free(SdGame *game);

// Begins a setup, in which to set qualities before a playthrough starts.
SdSetup *sd_setup_new(const SdDeck *deck);

// Starts a quality at a number.
SdResult sd_setup_number(SdSetup *setup, SdResult quality, double value);

// Starts a quality at a flag.
SdResult sd_setup_flag(SdSetup *setup, SdResult quality, bool value);

// Starts a quality at text, a listed value or a level.
SdResult sd_setup_text(SdSetup *setup, SdResult quality, const char *value);

// Sets the language that playthroughs begin in.
SdResult sd_setup_language(SdSetup *setup, const char *code);

// Starts a playthrough. A setup may start any number.
SdGame *sd_setup_start(const SdSetup *setup, uint64_t seed);

// Frees a setup. Null is ignored.
void sd_setup_free(SdSetup *setup);

// A save, as text. It loads in every language and every later release.
SdValue *sd_save(const SdGame *game);

// Goes on from a save in place of this playthrough, keeping any stage.
SdResult sd_load(SdGame *game, const char *save);

// What no longer fitted the deck in the last save that was opened.
SdValue *sd_notices(const SdGame *game);

// Whether the run goes on.
SdResult sd_is_playing(const SdGame *game);

// How the run stands, with its ending or its error.
SdValue *sd_status(const SdGame *game);

// The number of turns completed.
SdResult sd_turn(const SdGame *game);

// The name of the card last played.
SdValue *sd_current(const SdGame *game);

// What happened in the last call that moved the story.
SdValue *sd_events(const SdGame *game);

// A quality's value, of whatever kind.
SdValue *sd_get(const SdGame *game, SdResult quality);

// Reads a quality that holds a number, or a flag as 1 or 0, with nothing to free.
SdResult sd_get_number(const SdGame *game, SdResult quality, double *value);

// Writes a number to a quality, as an effect would.
SdResult sd_set_number(SdGame *game, SdResult quality, double value);

// Writes a flag to a quality, as an effect would.
SdResult sd_set_flag(SdGame *game, SdResult quality, bool value);

// Writes text, a listed value or a level to a quality, as an effect would.
SdResult sd_set_text(SdGame *game, SdResult quality, const char *value);

// The name of the level at which a quality stands.
SdValue *sd_level(const SdGame *game, SdResult quality);

// Each quality, with its value and its words in the player's language.
SdValue *sd_qualities(const SdGame *game);

// How often a card has been played.
SdResult sd_plays(const SdGame *game, SdResult card);

// How each of the deck's objectives stands.
SdValue *sd_objectives(const SdGame *game);

// Every eligible card of a pile. It rolls no dice, and changes no later hand.
SdValue *sd_peek(SdGame *game, SdResult pile);

// Deals a pile, and gives the size of the hand. Its first `room` cards are written to `hand`, and
// `sd_hand` has them all again. Once warm, this allocates nothing.
SdResult sd_deal(SdGame *game, SdResult pile, SdDealt *hand, size_t room);

// What is left of a pile's last deal, given as `sd_deal` gives it.
SdResult sd_hand(const SdGame *game, SdResult pile, SdDealt *hand, size_t room);

// Every hand that the player picks from, with all that is needed to draw it.
SdValue *sd_hands(const SdGame *game);

// Plays a card from a hand, up to its first choice.
SdResult sd_play(SdGame *game, SdResult card);

// Whether `sd_discard` would take this card now.
SdResult sd_can_discard(const SdGame *game, SdResult card);

// Throws a card of a kept hand back into its pile.
SdResult sd_discard(SdGame *game, SdResult card);

// Plays the top card of the next `auto` pile that has one, and says whether it did. The card's
// number is written to `card`, unless that is null.
SdResult sd_auto_play(SdGame *game, int32_t *card);

// Deals any pile and plays its top unlocked card, as `sd_auto_play` does.
SdResult sd_play_top(SdGame *game, SdResult pile, int32_t *card);

// Whether any choices are on offer.
SdResult sd_has_choices(const SdGame *game);

// The choices on offer, open or locked. The `handle` of each is its number.
SdValue *sd_choices(const SdGame *game);

// The number of the choice on offer that has this id, or else of the deck's only one.
SdResult sd_find_choice(const SdGame *game, const char *id);

// Takes an open choice, and plays on up to the next.
SdResult sd_choose(SdGame *game, SdResult choice);

// Ends the turn.
SdResult sd_end_turn(SdGame *game);

// A card's title, text, odds and locks, as things stand.
SdValue *sd_preview(const SdGame *game, SdResult card);

// Why a card can or cannot be dealt. It looks at the whole pile, so it is no job for every frame.
SdValue *sd_explain(const SdGame *game, SdResult card);

// The tests of a choice that fail.
SdValue *sd_explain_choice(const SdGame *game, SdResult choice);

// The beat or node to show.
SdValue *sd_step(const SdGame *game);

// Leaves the step, and says whether it did. It does not leave a choice, or an objective that is
// not met.
SdResult sd_advance(SdGame *game);

// Passes over titles and lines, and says whether it moved.
SdResult sd_skip(SdGame *game);

// Looks one step further back in the history, and says whether it could.
SdResult sd_back(SdGame *game);

// Undoes one `sd_back`, and says whether it could.
SdResult sd_forward(SdGame *game);

// The items that exits have handed over and no step has carried yet.
SdValue *sd_unclaimed(const SdGame *game);

// The current chapter.
SdValue *sd_chapter(const SdGame *game);

// The objective that the chapters wait at.
SdValue *sd_tracker(const SdGame *game);

// Adds to an objective's progress, and says whether that changed it.
SdResult sd_report(SdGame *game, const char *objective, double amount);

// Replaces an objective's progress, and says whether that changed it.
SdResult sd_report_total(SdGame *game, const char *objective, double total);

// Where the chapters stand, with the picks and the progress.
SdValue *sd_story_state(const SdGame *game);

// Goes to such a state, given as JSON.
SdResult sd_set_story_state(SdGame *game, const char *json);

// The command that the story waits for, with its `token`.
SdValue *sd_command(const SdGame *game);

// Whether the wait with this token is over.
SdResult sd_is_stale(const SdGame *game, SdResult token);

// Ends the wait for a command and plays on. With a stale token it does nothing, and says so.
SdResult sd_complete(SdGame *game, SdResult token);

// The name of the latest checkpoint.
SdValue *sd_checkpoint(const SdGame *game);

// Goes back to the latest checkpoint at once, and says whether there was one.
SdResult sd_retry(SdGame *game);

// An entity, with its fields as they now stand.
SdValue *sd_entity(const SdGame *game, const char *id);

// A speaker. For an id that is not declared, one whose name is that id.
SdValue *sd_speaker(const SdGame *game, const char *id);

// The code of the language that the story is read in.
SdValue *sd_language(const SdGame *game);

// Switches language, at any point.
SdResult sd_set_language(SdGame *game, const char *code);

// The name of the story, in the player's language.
SdValue *sd_story_title(const SdGame *game);

// Gives a playthrough a stage for good. From now on, what each call does is told in messages: poll
// them after it.
SdResult sd_stage_open(SdGame *game);

// Adds handlers. A list that is refused adds none.
SdResult sd_stage_install(SdGame *game, const SdHandler *handlers, size_t count);

// Has the command of this name sent as a message. The story then waits for `sd_complete`.
SdResult sd_stage_hook(SdGame *game, const char *command);

// Presents what the playthrough opened with.
SdResult sd_stage_start(SdGame *game);

// The oldest message that has not been polled, or null if there is none. Any call may be made
// before the next is polled.
SdValue *sd_stage_poll(SdGame *game);

// Lets time pass, makes any retry that was asked for, and reads the input.
SdResult sd_stage_tick(SdGame *game, double seconds);

// Presents the step and any prompt again.
SdResult sd_stage_redraw(SdGame *game);

// Completes a lesson whose rule is `dismissed`, and says whether it did.
SdResult sd_stage_dismiss(SdGame *game);

// Asks to go back to the latest checkpoint on the next tick, and says whether there is one. With a
// token other than 0, the request is dropped if that is stale by then.
SdResult sd_stage_request_retry(SdGame *game, SdResult token);

// Takes down what the handlers have up. Moves are refused until a load or a restart.
SdResult sd_stage_stop(SdGame *game);

// Whether the story still stands where it did for the message with this `visit`. Ask before a
// timer of your own moves it.
SdResult sd_stage_is_current(const SdGame *game, SdResult visit);

// An action has gone down. It counts as pressed on the next tick, and then as held.
SdResult sd_stage_press(SdGame *game, const char *action);

// An action has come up.
SdResult sd_stage_release(SdGame *game, const char *action);

// A stick is pushed this far, from -1 to 1, until it is pushed another way.
SdResult sd_stage_push(SdGame *game, const char *action, double amount);

// What prompts show for an action, such as "[Space]". With "" they show its name.
SdResult sd_stage_set_glyph(SdGame *game, const char *action, const char *glyph);

// Whether a sequence whose time has run out offers its ends. By default it takes the last that is
// open.
SdResult sd_stage_wait_at_ends(SdGame *game, bool waits);

// Begins again from a copy of another playthrough of the deck, with the same handlers and hooks.
SdResult sd_stage_restart(SdGame *game, const SdGame *other);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STORYDECK_H */

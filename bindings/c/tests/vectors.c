// Replays the conformance vectors that are named on the command line, from their folder.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "storydeck.h"

#define IS(name) (strcmp(word[0], name) == 0)
#define CARD sd_find(deck, SD_CARD, word[1])
#define PILE sd_find(deck, SD_PILE, word[1])
#define QUALITY sd_find(deck, SD_QUALITY, word[1])
#define SEED strtoull(word[1], NULL, 10)
#define SAVE (strcmp(word[1], "saved") == 0 ? saved : word[1])
#define FLAG(at) (strcmp(word[at], "true") == 0)

static SdDeck *deck;
static SdSetup *setup;
static SdGame *game;
static char *saved;
// What the call gave, as JSON.
static FILE *out;

static bool refused(bool is_refused) {
  if (is_refused) {
    SdValue *error = sd_error();
    fprintf(out, "{\"error\":%s}", sd_value_json(sd_value_get(error, "code")));
    sd_value_free(error);
  }
  return is_refused;
}

static void done(SdResult result) {
  if (!refused(result < 0)) fputs("null", out);
}

static void flag(SdResult result) {
  if (!refused(result < 0)) fputs(result ? "true" : "false", out);
}

static void count(SdResult result) {
  if (!refused(result < 0)) fprintf(out, "%d", result);
}

// Writes a value by walking it, so that the accessors are held to the vectors too.
static void walk(const SdValue *value) {
  SdResult kind = sd_value_kind(value);
  if (kind != SD_LIST && kind != SD_MAP) {
    fputs(kind == SD_FLAG ? (sd_value_flag(value) ? "true" : "false") : sd_value_json(value), out);
    return;
  }
  fputc(kind == SD_LIST ? '[' : '{', out);
  for (int i = 0; i < sd_value_size(value); i++) {
    if (i > 0) fputc(',', out);
    const char *key = kind == SD_MAP ? sd_value_key(value, i) : NULL;
    if (key) fprintf(out, "\"%s\":", key);
    walk(key ? sd_value_get(value, key) : sd_value_at(value, i));
  }
  fputc(kind == SD_LIST ? ']' : '}', out);
}

static void view(SdValue *value) {
  if (!refused(!value)) walk(value);
  sd_value_free(value);
}

static void take_deck(SdDeck *made) {
  if (refused(!made)) return;
  sd_deck_free(deck);
  deck = made;
  done(0);
}

static void take_game(SdGame *made) {
  if (refused(!made)) return;
  sd_game_free(game);
  game = made;
  done(0);
}

static void read_deck(const char *name, bool is_text) {
  static char bytes[1 << 20];
  FILE *file = fopen(name, "rb");
  size_t length = fread(bytes, 1, sizeof bytes - 1, file);
  fclose(file);
  bytes[length] = 0;
  take_deck(is_text ? sd_deck_from_text(name, bytes)
                    : sd_deck_from_bytes((uint8_t *)bytes, length));
}

static void hand(SdResult size, const SdDealt *cards) {
  if (refused(size < 0)) return;
  fputc('[', out);
  for (int i = 0; i < size; i++) {
    const char *name = sd_name(deck, SD_CARD, cards[i].card);
    fprintf(out, "%s[\"%s\",%s]", i ? "," : "", name, cards[i].playable ? "true" : "false");
  }
  fputc(']', out);
}

static void played(SdResult result, const int32_t *card) {
  if (result > 0) {
    fprintf(out, "\"%s\"", sd_name(deck, SD_CARD, *card));
  } else {
    done(result);
  }
}

static void turns(SdResult pile, int times) {
  for (int turn = 0; turn < times; turn++) {
    SdDealt cards[16];
    SdResult size = sd_deal(game, pile, cards, 16), first = -1;
    fputs(turn ? ",\"" : "[\"", out);
    for (int i = 0; i < size; i++) {
      fprintf(out, "%s%s", i ? " " : "", sd_name(deck, SD_CARD, cards[i].card));
      if (first < 0 && cards[i].playable) first = cards[i].card;
    }
    fputc('"', out);
    if (refused(size < 0 || (first >= 0 && sd_play(game, first) < 0) || sd_end_turn(game) < 0))
      return;
  }
  fputc(']', out);
}

static void install(char **word) {
  SdHandler handlers[16] = {{0}};
  size_t size = 0;
  for (; word[size]; size++) {
    char *equals = strchr(word[size], '=');
    if (!equals) continue;
    *equals = 0;
    const char *name = word[size];
    handlers[size] = (SdHandler){name, equals + 1, strcmp(name, "own") == 0 ? NULL : name};
  }
  done(sd_stage_install(game, handlers, size));
}

static void poll(void) {
  fputc('[', out);
  SdValue *message;
  for (int i = 0; (message = sd_stage_poll(game)); i++) {
    if (i > 0) fputc(',', out);
    view(message);
  }
  fputc(']', out);
}

static void save(void) {
  SdValue *text = sd_save(game);
  if (refused(!text)) return;
  free(saved);
  saved = strdup(sd_value_text(text));
  fputs(saved, out);
  sd_value_free(text);
}

static void restart(uint64_t seed) {
  SdGame *fresh = sd_game_new(deck, seed);
  done(sd_stage_restart(game, fresh));
  sd_game_free(fresh);
}

static void new_setup(void) {
  sd_setup_free(setup);
  setup = sd_setup_new(deck);
  done(0);
}

static void get_number(SdResult quality) {
  double number;
  if (!refused(sd_get_number(game, quality, &number) < 0)) fprintf(out, "%.17g", number);
}

// clang-format off
static void call(char **word) {
  SdDealt cards[16];
  int32_t card;
  if (IS("deck_load")) take_deck(sd_deck_load(word[1]));
  else if (IS("deck_from_text")) read_deck(word[1], true);
  else if (IS("deck_from_bytes")) read_deck(word[1], false);
  else if (IS("deck_outline")) view(sd_deck_outline(deck));
  else if (IS("deck_cards")) view(sd_deck_cards(deck));
  else if (IS("deck_card")) view(sd_deck_card(deck, CARD));
  else if (IS("error")) view(sd_error());
  else if (IS("setup_new")) new_setup();
  else if (IS("setup_language")) done(sd_setup_language(setup, word[1]));
  else if (IS("setup_start")) take_game(sd_setup_start(setup, SEED));
  else if (IS("game_new")) take_game(sd_game_new(deck, SEED));
  else if (IS("game_restore")) take_game(sd_game_restore(deck, SAVE));
  else if (IS("game_copy")) take_game(sd_game_copy(game));
  else if (IS("save")) save();
  else if (IS("get_number")) get_number(QUALITY);
  else if (IS("deal")) hand(sd_deal(game, PILE, cards, 16), cards);
  else if (IS("hand")) hand(sd_hand(game, PILE, cards, 16), cards);
  else if (IS("auto_play")) played(sd_auto_play(game, &card), &card);
  else if (IS("play_top")) played(sd_play_top(game, PILE, &card), &card);
  else if (IS("turns")) turns(PILE, atoi(word[2]));
  else if (IS("stage_install")) install(word + 1);
  else if (IS("stage_poll")) poll();
  else if (IS("stage_restart")) restart(SEED);
  else if (IS("setup_number")) done(sd_setup_number(setup, QUALITY, atof(word[2])));
  else if (IS("set_number")) done(sd_set_number(game, QUALITY, atof(word[2])));
  else if (IS("setup_flag")) done(sd_setup_flag(setup, QUALITY, FLAG(2)));
  else if (IS("set_flag")) done(sd_set_flag(game, QUALITY, FLAG(2)));
  else if (IS("setup_text")) done(sd_setup_text(setup, QUALITY, word[2]));
  else if (IS("set_text")) done(sd_set_text(game, QUALITY, word[2]));
  else if (IS("notices")) view(sd_notices(game));
  else if (IS("status")) view(sd_status(game));
  else if (IS("current")) view(sd_current(game));
  else if (IS("events")) view(sd_events(game));
  else if (IS("qualities")) view(sd_qualities(game));
  else if (IS("objectives")) view(sd_objectives(game));
  else if (IS("hands")) view(sd_hands(game));
  else if (IS("choices")) view(sd_choices(game));
  else if (IS("step")) view(sd_step(game));
  else if (IS("unclaimed")) view(sd_unclaimed(game));
  else if (IS("chapter")) view(sd_chapter(game));
  else if (IS("tracker")) view(sd_tracker(game));
  else if (IS("story_state")) view(sd_story_state(game));
  else if (IS("command")) view(sd_command(game));
  else if (IS("checkpoint")) view(sd_checkpoint(game));
  else if (IS("language")) view(sd_language(game));
  else if (IS("story_title")) view(sd_story_title(game));
  else if (IS("get")) view(sd_get(game, QUALITY));
  else if (IS("level")) view(sd_level(game, QUALITY));
  else if (IS("peek")) view(sd_peek(game, PILE));
  else if (IS("preview")) view(sd_preview(game, CARD));
  else if (IS("explain")) view(sd_explain(game, CARD));
  else if (IS("explain_choice")) view(sd_explain_choice(game, sd_find_choice(game, word[1])));
  else if (IS("entity")) view(sd_entity(game, word[1]));
  else if (IS("speaker")) view(sd_speaker(game, word[1]));
  else if (IS("turn")) count(sd_turn(game));
  else if (IS("plays")) count(sd_plays(game, CARD));
  else if (IS("is_playing")) flag(sd_is_playing(game));
  else if (IS("has_choices")) flag(sd_has_choices(game));
  else if (IS("advance")) flag(sd_advance(game));
  else if (IS("skip")) flag(sd_skip(game));
  else if (IS("back")) flag(sd_back(game));
  else if (IS("forward")) flag(sd_forward(game));
  else if (IS("retry")) flag(sd_retry(game));
  else if (IS("stage_dismiss")) flag(sd_stage_dismiss(game));
  else if (IS("can_discard")) flag(sd_can_discard(game, CARD));
  else if (IS("report")) flag(sd_report(game, word[1], atof(word[2])));
  else if (IS("report_total")) flag(sd_report_total(game, word[1], atof(word[2])));
  else if (IS("is_stale")) flag(sd_is_stale(game, atoi(word[1])));
  else if (IS("complete")) flag(sd_complete(game, atoi(word[1])));
  else if (IS("stage_request_retry")) flag(sd_stage_request_retry(game, atoi(word[1])));
  else if (IS("stage_is_current")) flag(sd_stage_is_current(game, atoi(word[1])));
  else if (IS("end_turn")) done(sd_end_turn(game));
  else if (IS("stage_open")) done(sd_stage_open(game));
  else if (IS("stage_start")) done(sd_stage_start(game));
  else if (IS("stage_redraw")) done(sd_stage_redraw(game));
  else if (IS("stage_stop")) done(sd_stage_stop(game));
  else if (IS("play")) done(sd_play(game, CARD));
  else if (IS("discard")) done(sd_discard(game, CARD));
  else if (IS("load")) done(sd_load(game, SAVE));
  else if (IS("choose")) done(sd_choose(game, sd_find_choice(game, word[1])));
  else if (IS("set_story_state")) done(sd_set_story_state(game, word[1]));
  else if (IS("set_language")) done(sd_set_language(game, word[1]));
  else if (IS("stage_hook")) done(sd_stage_hook(game, word[1]));
  else if (IS("stage_press")) done(sd_stage_press(game, word[1]));
  else if (IS("stage_release")) done(sd_stage_release(game, word[1]));
  else if (IS("stage_tick")) done(sd_stage_tick(game, atof(word[1])));
  else if (IS("stage_push")) done(sd_stage_push(game, word[1], atof(word[2])));
  else if (IS("stage_set_glyph")) done(sd_stage_set_glyph(game, word[1], word[2]));
  else if (IS("stage_wait_at_ends")) done(sd_stage_wait_at_ends(game, FLAG(1)));
  else fputs("no such call", out);
}
// clang-format on

// Replays one line, and says whether it gave what was expected.
static bool replay(char *line) {
  char *word[16] = {0}, *found = NULL;
  size_t words = 0, length = 0;
  for (char *it = strtok(line, "\t\r\n"); it; it = strtok(NULL, "\t\r\n")) word[words++] = it;
  const char *expected = word[words - 1];
  word[words - 1] = NULL;
  out = open_memstream(&found, &length);
  call(word);
  fclose(out);
  bool is_same = strcmp(found, expected) == 0;
  if (!is_same) fprintf(stderr, "%s gave\n%s\nand not\n%s\n", word[0], found, expected);
  free(found);
  return is_same;
}

int main(int argc, char **argv) {
  int calls = 0, wrong = 0;
  char *line = NULL;
  size_t room = 0;
  for (int i = 1; i < argc; i++) {
    FILE *file = fopen(argv[i], "r");
    if (!file) return perror(argv[i]), 1;
    while (getline(&line, &room, file) > 0) {
      if (strchr(line, '\t')) calls++, wrong += !replay(line);
    }
    fclose(file);
  }
  free(line);
  free(saved);
  sd_setup_free(setup);
  sd_game_free(game);
  sd_deck_free(deck);
  printf("%d calls, %d wrong\n", calls, wrong);
  return wrong > 0 || calls == 0;
}

// Plays a deck to its end, always taking the first card and the first choice that are open.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "storydeck.h"

static const char *DECK =
    "qualities: {coin: 3}\n"
    "cards:\n"
    "  - {id: busk, sticky: true, do: coin += 2, text: 'You have {coin} coins.'}\n"
    "  - id: ferry\n"
    "    when: coin >= 6\n"
    "    priority: 1\n"
    "    choices: [{id: pay, label: Pay the ferryman, end: across}]\n"
    "endings: [{id: across}]\n";

static SdResult check(SdResult result) {
  if (result < 0) {
    fprintf(stderr, "%s\n", sd_error_message());
    exit(1);
  }
  return result;
}

static const char *text(const SdValue *map, const char *key) {
  const char *found = sd_value_text(sd_value_get(map, key));
  check(found ? 0 : sd_error_code());
  return found;
}

static void tell(const SdGame *game) {
  SdValue *events = sd_events(game);
  for (int i = 0; i < sd_value_size(events); i++) {
    const SdValue *event = sd_value_at(events, i);
    if (strcmp(text(event, "kind"), "text") == 0) puts(text(event, "text"));
  }
  sd_value_free(events);
}

static void choose(SdGame *game) {
  SdValue *choices = sd_choices(game);
  for (int i = 0; i < sd_value_size(choices); i++) {
    const SdValue *choice = sd_value_at(choices, i);
    if (sd_value_flag(sd_value_get(choice, "open"))) {
      printf("> %s\n", text(choice, "label"));
      check(sd_choose(game, sd_find_choice(game, text(choice, "id"))));
      tell(game);
      break;
    }
  }
  sd_value_free(choices);
}

int main(void) {
  SdDeck *deck = sd_deck_from_text("ferry.yaml", DECK);
  check(deck ? 0 : sd_error_code());
  SdGame *game = sd_game_new(deck, 7);
  SdResult pile = check(sd_find(deck, SD_PILE, "main"));

  SdValue *why = sd_explain(game, sd_find(deck, SD_CARD, "ferry"));
  printf("The ferry %s.\n", text(why, "words"));
  sd_value_free(why);

  while (check(sd_is_playing(game))) {
    SdDealt hand[3];
    if (check(sd_deal(game, pile, hand, 3)) > 0 && hand[0].playable) {
      check(sd_play(game, hand[0].card));
      tell(game);
    }
    while (check(sd_is_playing(game)) && check(sd_has_choices(game))) choose(game);
    if (check(sd_is_playing(game))) check(sd_end_turn(game));
  }

  SdValue *save = sd_save(game);
  SdGame *restored = sd_game_restore(deck, sd_value_text(save));
  double coin;
  check(sd_get_number(restored, sd_find(deck, SD_QUALITY, "coin"), &coin));
  printf("Across after %d turns, with %g coins.\n", sd_turn(restored), coin);

  sd_value_free(save);
  sd_game_free(restored);
  sd_game_free(game);
  sd_deck_free(deck);
  return 0;
}

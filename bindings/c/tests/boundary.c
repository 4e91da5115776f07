// What a careless caller does must come back as an error.

#include <assert.h>
#include <math.h>
#include <string.h>

#include "storydeck.h"

static bool says(const char *words) { return strstr(sd_error_message(), words) != NULL; }

int main(void) {
  assert(sd_error_code() == 0 && strcmp(sd_error_message(), "") == 0 && strchr(sd_version(), '.'));
  SdDeck *deck = sd_deck_from_text(
      "deck.yaml", "{qualities: {name: \"a\\0b\"}, cards: [{id: sing}, {id: dance}, {id: nap}]}");
  SdGame *game = sd_game_new(deck, 1);
  SdResult pile = sd_find(deck, SD_PILE, "main"), name = sd_find(deck, SD_QUALITY, "name");

  // Null pointers.
  assert(!sd_deck_load(NULL) && says("`path` is null") && sd_error_code() == SD_BAD_ARGUMENT);
  assert(!sd_deck_from_bytes(NULL, 9) && says("`bytes` is null"));
  assert(!sd_game_new(NULL, 1) && says("`deck` is null"));
  assert(sd_end_turn(NULL) == SD_BAD_ARGUMENT && says("`game` is null"));
  assert(sd_deal(game, pile, NULL, 3) == SD_BAD_ARGUMENT && sd_hand(game, pile, NULL, 0) == 0);
  assert(sd_get_number(game, name, NULL) == SD_BAD_ARGUMENT);
  assert(sd_stage_install(game, NULL, 1) == SD_BAD_ARGUMENT && !sd_stage_poll(NULL));
  assert(sd_stage_restart(game, NULL) == SD_BAD_ARGUMENT && sd_stage_restart(game, game) < 0);
  assert(!sd_value_text(NULL) && isnan(sd_value_number(NULL)) && sd_value_size(NULL) < 0);
  sd_value_free(NULL), sd_game_free(NULL), sd_setup_free(NULL), sd_deck_free(NULL);

  // Text that is not UTF-8, and a file that is not there.
  assert(sd_find(deck, SD_CARD, "caf\xe9") == SD_BAD_ARGUMENT && says("`name` is not UTF-8"));
  assert(sd_set_text(game, name, "\xff") == SD_BAD_ARGUMENT && !sd_game_restore(deck, "\xc3"));
  assert(!sd_deck_load("no/such/deck.yaml") && sd_error_code() == SD_BAD_DECK);

  // Numbers that are none of the deck's. A failed search keeps its message.
  assert(sd_play(game, 99) == SD_BAD_ARGUMENT && !sd_name(deck, SD_CARD, 99));
  assert(sd_choose(game, 0) < 0 && sd_find(deck, 4, "sing") == SD_BAD_ARGUMENT);
  assert(sd_play(game, sd_find(deck, SD_CARD, "sung")) == SD_UNKNOWN_NAME && says("`sing`?"));

  // A hand that is larger than its room.
  SdDealt hand[2] = {{-1, -1}, {-1, -1}};
  assert(sd_deal(game, pile, hand, 1) == 3 && hand[0].card >= 0 && hand[1].card == -1);

  // Values of another kind, and text with a zero byte in it.
  double number;
  SdValue *held = sd_get(game, name), *cards = sd_deck_cards(deck);
  assert(sd_value_size(held) == 3 && memcmp(sd_value_text(held), "a\0b", 4) == 0);
  assert(sd_get_number(game, name, &number) == SD_BAD_VALUE && !sd_value_get(held, "key"));
  assert(!sd_value_at(cards, 3) && !sd_value_at(cards, -1) && !sd_value_key(cards, 0));
  assert(strcmp(sd_value_json(cards), "[\"sing\",\"dance\",\"nap\"]") == 0);
  sd_value_free(held), sd_value_free(cards);

  // A playthrough outlives its deck.
  sd_deck_free(deck);
  assert(sd_play(game, hand[0].card) == 0);
  SdValue *status = sd_status(game);
  assert(sd_value_kind(sd_value_get(sd_value_get(status, "absent"), "too")) == SD_NOTHING);
  sd_value_free(status);
  sd_game_free(game);
  return 0;
}

// Times a turn: deal, play the first card, end the turn. Give it a deck.

#define _POSIX_C_SOURCE 200809L
#include <stdio.h>
#include <time.h>

#include "storydeck.h"

enum { RUNS = 2000, TURNS = 200 };

int main(int argc, char **argv) {
  SdDeck *deck = sd_deck_load(argc > 1 ? argv[1] : NULL);
  if (!deck) return fprintf(stderr, "%s\n", sd_error_message()), 1;
  SdResult pile = sd_find(deck, SD_PILE, "main");
  struct timespec start, end;
  clock_gettime(CLOCK_MONOTONIC, &start);
  for (int run = 0; run < RUNS; run++) {
    SdGame *game = sd_game_new(deck, run);
    for (int turn = 0; turn < TURNS; turn++) {
      SdDealt hand[5];
      SdResult size = sd_deal(game, pile, hand, 5);
      if (size < 0 || (size > 0 && sd_play(game, hand[0].card) < 0) || sd_end_turn(game) < 0) {
        return fprintf(stderr, "%s\n", sd_error_message()), 1;
      }
    }
    sd_game_free(game);
  }
  clock_gettime(CLOCK_MONOTONIC, &end);
  double nanoseconds = (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec);
  printf("%.0f\n", nanoseconds / RUNS / TURNS);
  sd_deck_free(deck);
  return 0;
}

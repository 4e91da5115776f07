// Times a turn, in nanoseconds: deal, play the first card, end the turn. Give it a deck.

using System;
using System.Diagnostics;
using Storydeck;

const int Runs = 2000, Turns = 200;

using var deck = Deck.Load(args[0]);

// The first round lets the compiler warm up.
Play();
var clock = Stopwatch.StartNew();
Play();
Console.WriteLine(Math.Round(clock.Elapsed.TotalNanoseconds / Runs / Turns));

void Play()
{
    for (ulong run = 0; run < Runs; run++)
    {
        using var game = new Playthrough(deck, run);
        for (var turn = 0; turn < Turns; turn++)
        {
            var hand = game.Deal("main");
            if (hand.Count > 0) game.Play(hand[0]);
            game.EndTurn();
        }
    }
}

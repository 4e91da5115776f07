using System;
using System.Linq;
using Storydeck;

/// <summary>Plays a deck to its end, always taking the first card and the first choice that are open.</summary>
internal static class Ferry
{
    private const string Source = @"
qualities: {coin: 3}
cards:
  - {id: busk, sticky: true, do: coin += 2, text: 'You have {coin} coins.'}
  - id: ferry
    when: coin >= 6
    priority: 1
    choices: [{id: pay, label: Pay the ferryman, end: across}]
endings: [{id: across}]";

    private static void Main() => Play(Console.WriteLine);

    /// <summary>In Unity give it Debug.Log, and in Godot a lambda that calls GD.Print.</summary>
    internal static void Play(Action<string> print)
    {
        using var deck = Deck.FromText(Source);
        using var game = new Playthrough(deck, seed: 7);
        var stage = new Stage(game);
        stage.Happened += it =>
        {
            if (it.Kind == "text") print(it.Text);
        };
        stage.Start();
        print($"The ferry {game.Explain("ferry").Words}.");

        while (game.IsPlaying)
        {
            game.Play(game.Deal("main")[0]);
            while (game.IsPlaying && game.HasChoices)
            {
                var choice = game.Choices().First(it => it.Open);
                print($"> {choice.Label}");
                game.Choose(choice);
            }
            if (game.IsPlaying) game.EndTurn();
        }

        using var restored = Playthrough.Restore(deck, game.Save());
        print($"Across after {restored.Turn} turns, with {restored.Get("coin")} coins.");
    }
}

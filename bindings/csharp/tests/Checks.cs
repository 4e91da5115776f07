using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using Storydeck;

/// <summary>The tests. Give it the folder of the vectors.</summary>
internal static class Checks
{
    private const string Bells = """
        qualities: {rung: 0}
        types: {bell: {fields: {text: text}}}
        chapters: [{id: one, beats: [{kind: play, card: ding}]}]
        nodes:
          - {id: ding, type: bell, text: Ding., next: dong}
          - {id: dong, type: bell, text: Dong., do: [{await: fade}, rung += 1]}
        """;

    private static string vectors;

    private static void Main(string[] args)
    {
        vectors = args[0];
        foreach (var test in typeof(Checks).GetMethods(BindingFlags.Public | BindingFlags.Static))
        {
            test.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null);
            Console.WriteLine($"ok {test.Name}");
        }
    }

    internal static void That(bool holds, string words)
    {
        if (!holds) throw new InvalidOperationException(words);
    }

    private static void Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T)
        {
            return;
        }
        That(false, $"no {typeof(T).Name} was thrown");
    }

    public static void TheVectorsPassAndReachEveryViewAndEvent()
    {
        foreach (var path in Directory.GetFiles(vectors, "*.calls")) new Replay(vectors).Run(path);
        var views = typeof(View).Assembly.GetTypes().Where(it => it.IsSubclassOf(typeof(View))).Select(it => it.Name);
        var missed = views.Concat(typeof(Stage).GetEvents().Select(it => it.Name)).Except(Replay.Seen).ToArray();
        That(missed.Length == 0, $"never seen: {string.Join(", ", missed)}");
    }

    public static void TheManualsExamplesRun()
    {
        var coin = Examples.Manual.Run(File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "manual.storydeck")));
        That(coin == 22, $"they left {coin} coins");
    }

    public static void ATurnLeavesNoGarbage()
    {
        using var deck = Deck.Load(Path.Combine(vectors, "crowd.yaml"));
        using var game = new Playthrough(deck, 1);
        var cards = 0;
        void Turn()
        {
            game.Set("a", game.GetNumber("b"));
            var hand = game.Deal("main");
            foreach (var it in hand) cards += it.Playable ? 1 : 0;
            game.Play(hand[0]);
            if (game.IsPlaying && !game.HasChoices && game.AutoPlay() is null) game.EndTurn();
        }
        Turn();
        var before = GC.GetAllocatedBytesForCurrentThread();
        for (var turn = 0; turn < 100; turn++) Turn();
        var garbage = GC.GetAllocatedBytesForCurrentThread() - before;
        That(garbage == 0 && cards > 400, $"{garbage} bytes, for {cards} cards");
    }

    public static void AHandOfAnySizeIsWhole()
    {
        var cards = string.Join(", ", Enumerable.Range(0, 100).Select(at => $"{{id: c{at}}}"));
        using var game = new Playthrough(Deck.FromText($"{{piles: {{main: {{hand: all}}}}, cards: [{cards}]}}"), 0);
        That(game.Deal("main").Select(it => it.Card).Distinct().Count() == 100, "cards are missing");
    }

    public static void AHandlerMayMoveTheStory()
    {
        using var game = new Playthrough(Deck.FromText(Bells), 0);
        var (stage, heard) = (new Stage(game), new List<string>());
        stage.Install(new Handler("bells", "bell", visit =>
        {
            game.Advance();
            heard.Add(visit.Step.Fields["text"].Text);
        }));
        stage.Hook("fade", command => heard.Add($"fade {game.Complete(command.Token)}"));
        stage.Start();
        That(heard.SequenceEqual(["Ding.", "fade True", "Dong."]) && game.GetNumber("rung") == 1, string.Join("|", heard));
    }

    public static void APlaythroughOutlivesItsDeckAndRefusesCallsOnceDisposedOf()
    {
        var deck = Deck.FromText(Bells);
        var game = new Playthrough(deck, 0);
        deck.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        That(game.GetNumber("rung") == 0, "rung");
        var stage = new Stage(game);
        stage.StepPresented += _ => game.Dispose();
        stage.Start();
        Throws<ObjectDisposedException>(game.EndTurn);
        Throws<ObjectDisposedException>(() => deck.Cards());
    }

    public static void GeneratedConstantsNameEveryCard()
    {
        using var deck = Deck.Load(Path.Combine(vectors, "names.yaml"));
        var constants = typeof(Story.Cards).GetFields().Select(it => (string)it.GetValue(null));
        That(constants.Order().SequenceEqual(deck.Cards().Order()), string.Join("|", constants));
        That(Story.Types.Song.Repeaters.Verses.Roles.Start == Story.Types.Song.Repeaters.Verses.Fields.Bar, "the role");
    }

    public static void TextThatWouldBeMisreadIsRefused()
    {
        using var game = new Playthrough(Deck.FromText(Bells), 0);
        Throws<ArgumentException>(() => game.Get("rung\0more"));
        Throws<ArgumentException>(() => game.Get("\ud800"));
        Throws<ArgumentNullException>(() => game.Deal(null));
        Throws<StorydeckException>(() => game.Play(default(Dealt)));
    }
}

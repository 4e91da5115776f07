using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json.Nodes;
using Storydeck;

/// <summary>Replays one file of the conformance vectors through the public API.</summary>
internal sealed class Replay(string folder)
{
    /// <summary>The views that have been read, and the events that have been raised, in all files.</summary>
    internal static readonly HashSet<string> Seen = [];

    private readonly List<Value> heard = [];
    private Deck deck;
    private Setup setup;
    private Playthrough game;
    private Stage stage;
    private string saved;
    private StorydeckException failure;

    internal void Run(string path)
    {
        foreach (var (line, at) in File.ReadLines(path).Select((line, at) => (line, at + 1)).Where(it => it.line.Contains('\t')))
        {
            var words = line.Split('\t');
            JsonNode found;
            try
            {
                found = Json(Call(words[0], words[1..^1]));
                Checks.That(words[0] != "save" || saved == words[^1], $"{path}:{at}: the save reads {saved}");
            }
            catch (StorydeckException error)
            {
                (failure, found) = (error, new JsonObject { ["error"] = error.Code });
            }
            // C# has no way to tick a stage that is not there.
            if (words[^1] == """{"error":"no_stage"}""" && stage is null) continue;
            Checks.That(JsonNode.DeepEquals(found, JsonNode.Parse(words[^1])), $"{path}:{at}: {words[0]} gave {found?.ToJsonString()}");
        }
    }

    private static double Number(string word) => double.Parse(word, CultureInfo.InvariantCulture);

    private static object Do(Action action)
    {
        action();
        return null;
    }

    private static Handler HandlerOf(string word) => word.Split('=') switch
    {
        ["own", var type] => new Handler("own", type, _ => { }),
        [var name, var type] => Handler.ReadyMade(name, type),
        _ => null,
    };

    private object Call(string name, string[] args)
    {
        string File() => Path.Combine(folder, args[0]);
        string Save() => args[0] == "saved" ? saved : args[0];
        ulong Seed() => ulong.Parse(args[0], CultureInfo.InvariantCulture);
        return name switch
        {
            "deck_load" => Do(() => deck = Deck.Load(File())),
            "deck_from_text" => Do(() => deck = Deck.FromText(System.IO.File.ReadAllText(File()), args[0])),
            "deck_from_bytes" => Do(() => deck = Deck.FromBytes(System.IO.File.ReadAllBytes(File()))),
            "error" => new JsonObject { ["code"] = failure.Code, ["message"] = failure.Message, ["faults"] = Json(failure.Faults) },
            "setup_new" => Do(() => setup = new Setup(deck)),
            "setup_number" => Do(() => setup.Set(args[0], Number(args[1]))),
            "setup_flag" => Do(() => setup.Set(args[0], args[1] == "true")),
            "setup_text" => Do(() => setup.Set(args[0], args[1])),
            "setup_language" => Do(() => setup.Language(args[0])),
            "setup_start" => Do(() => game = setup.Start(Seed())),
            "game_new" => Do(() => game = new Playthrough(deck, Seed())),
            "game_restore" => Do(() => game = Playthrough.Restore(deck, Save())),
            "game_copy" => Do(() => game = game.Copy()),
            "save" => JsonNode.Parse(saved = game.Save()),
            "load" => Do(() => game.Load(Save())),
            "set_number" => Do(() => game.Set(args[0], Number(args[1]))),
            "set_flag" => Do(() => game.Set(args[0], args[1] == "true")),
            "set_text" => Do(() => game.Set(args[0], args[1])),
            "set_language" => Do(() => game.Language = args[0]),
            "story_state" => JsonNode.Parse(game.StoryState),
            "set_story_state" => Do(() => game.StoryState = args[0]),
            "turns" => Enumerable.Range(0, (int)Number(args[1])).Select(_ => Turn(args[0])).ToArray(),
            "stage_open" => Do(OpenStage),
            _ when name.StartsWith("stage_", StringComparison.Ordinal) && stage is null => null,
            "stage_install" => Do(() => stage.Install(args.Select(HandlerOf))),
            "stage_hook" => Do(() => stage.Hook(args[0], command => Json(command))),
            "stage_poll" => Polled(),
            "stage_restart" => Do(() => stage.Restart(new Playthrough(deck, Seed()))),
            _ => name.Split('_', 2) switch
            {
                ["deck", var rest] => ByName(deck, rest, args),
                ["stage", var rest] => ByName(stage, rest, args),
                _ => ByName(game, name, args),
            },
        };
    }

    private static object ByName(object owner, string name, string[] args)
    {
        bool Fits(MethodInfo it) =>
            it.Name.Replace("get_", "").Equals(name.Replace("_", ""), StringComparison.OrdinalIgnoreCase)
            && it.GetParameters().All(one => one.ParameterType.IsPrimitive || one.ParameterType == typeof(string));
        var method = owner.GetType().GetMethods().Single(Fits);
        var given = method.GetParameters().Zip(args, (one, word) => Convert.ChangeType(word, one.ParameterType, CultureInfo.InvariantCulture));
        return method.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, [.. given], null);
    }

    private string Turn(string pile)
    {
        var hand = game.Deal(pile);
        var names = string.Join(" ", hand);
        foreach (var first in hand.Where(it => it.Playable).Take(1)) game.Play(first);
        game.EndTurn();
        return names;
    }

    private void OpenStage()
    {
        static void Hear(string name, object given)
        {
            Seen.Add(name);
            Json(given);
        }
        stage = new Stage(game);
        stage.MessageReceived += heard.Add;
        stage.MessageReceived += it => Hear("MessageReceived", it);
        stage.StepPresented += it => Hear("StepPresented", it);
        stage.Happened += it => Hear("Happened", it);
        stage.ProblemFound += it => Hear("ProblemFound", it);
        stage.LineSaid += it => Hear("LineSaid", it);
        stage.ChoicesOffered += it => Hear("ChoicesOffered", it);
        stage.LocationShown += it => Hear("LocationShown", it);
        stage.RowStarted += it => Hear("RowStarted", it);
        stage.RowEnded += it => Hear("RowEnded", it);
        stage.PromptShown += it => Hear("PromptShown", it);
        stage.PromptPulsed += () => Hear("PromptPulsed", null);
        stage.PromptHidden += () => Hear("PromptHidden", null);
        stage.Restarted += it => Hear("Restarted", it);
    }

    private Value[] Polled()
    {
        var all = heard.ToArray();
        heard.Clear();
        return all;
    }

    private static JsonNode Json(object given) => given switch
    {
        null or Value { Kind: ValueKind.Nothing } => null,
        JsonNode node => node,
        string text => text,
        bool flag => flag,
        int or double => JsonNode.Parse(Convert.ToString(given, CultureInfo.InvariantCulture)),
        Dealt it => new JsonArray(it.Card, it.Playable),
        Value { Kind: ValueKind.Map } it => new JsonObject(it.Keys.Select(key => KeyValuePair.Create(key, Json(it[key])))),
        Value { Kind: ValueKind.List } it => Json(it.Items),
        Value it => Json(it.Text ?? it.Flag ?? (object)it.Number),
        View view => Json(Checked(view).Raw),
        _ => new JsonArray([.. ((IEnumerable)given).Cast<object>().Select(Json)]),
    };

    /// <summary>Each property of a view must be what its key holds.</summary>
    private static View Checked(View view)
    {
        Seen.Add(view.GetType().Name);
        foreach (var property in view.GetType().GetProperties().Where(it => it.Name != "Raw"))
        {
            var name = (view, property.Name) is (Visit, "Number") ? "visit" : property.Name;
            var key = view.Raw.Keys.SingleOrDefault(key => key.Replace("_", "").Equals(name, StringComparison.OrdinalIgnoreCase));
            Checks.That(key != null || view is StoryEvent or Portrait, $"{view} has no {name}");
            Checks.That(JsonNode.DeepEquals(Json(property.GetValue(view)), Json(view.Raw[key])), $"{name} of {view}");
        }
        return view;
    }
}

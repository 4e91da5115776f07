#nullable enable
using System.Collections.Generic;

// Each property is a key that docs/bindings.md describes.
#pragma warning disable CS1591

namespace Storydeck
{
    /// <summary>What is wrong with a deck, and where.</summary>
    public sealed class Fault : View
    {
        internal Fault(Value raw) : base(raw) { }
        public string Severity => Raw["severity"].Text!;
        public string Code => Raw["code"].Text!;
        public string Message => Raw["message"].Text!;
        public string Hint => Raw["hint"].Text!;
        public string? File => Raw["file"].Text;
        public int? Line => (int?)Raw["line"].Number;
        public int? Column => (int?)Raw["column"].Number;
    }

    /// <summary>A pile of the deck.</summary>
    public sealed class Pile : View
    {
        internal Pile(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public bool IsAuto => (bool)Raw["is_auto"].Flag!;
    }

    /// <summary>What a deck says of itself.</summary>
    public sealed class Outline : View
    {
        internal Outline(Value raw) : base(raw) { }
        public string? Title => Raw["title"].Text;
        public Value Theme => Raw["theme"];
        public IReadOnlyList<string> Languages => Raw["languages"].Each(it => it.Text!);
        public IReadOnlyList<Pile> Piles => Raw["piles"].Each(it => new Pile(it));
        public IReadOnlyList<string> Qualities => Raw["qualities"].Each(it => it.Text!);
        public IReadOnlyList<string> Objectives => Raw["objectives"].Each(it => it.Text!);
        public IReadOnlyList<string> Endings => Raw["endings"].Each(it => it.Text!);
        public IReadOnlyList<Fault> Warnings => Raw["warnings"].Each(it => new Fault(it));
    }

    /// <summary>What a deck says of a card.</summary>
    public sealed class Card : View
    {
        internal Card(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string? Pile => Raw["pile"].Text;
        public IReadOnlyList<string> Tags => Raw["tags"].Each(it => it.Text!);
        public Value Data => Raw["data"];
    }

    /// <summary>Something in a save that no longer fitted the deck.</summary>
    public sealed class Notice : View
    {
        internal Notice(Value raw) : base(raw) { }
        public string Kind => Raw["kind"].Text!;
        public string Name => Raw["name"].Text!;
        public string Words => Raw["words"].Text!;
    }

    /// <summary>How a run stands. Its kind is playing, ended, dead_end or failed.</summary>
    public sealed class Status : View
    {
        internal Status(Value raw) : base(raw) { }
        public string Kind => Raw["kind"].Text!;
        public string? Ending => Raw["ending"].Text;
        public string? Error => Raw["error"].Text;
    }

    /// <summary>A quality that a test reads.</summary>
    public sealed class Reading : View
    {
        internal Reading(Value raw) : base(raw) { }
        public string Name => Raw["name"].Text!;
        public Value Value => Raw["value"];
    }

    /// <summary>A test that fails, with what it reads.</summary>
    public sealed class FailedTest : View
    {
        internal FailedTest(Value raw) : base(raw) { }
        public string Test => Raw["test"].Text!;
        public IReadOnlyList<Reading> Values => Raw["values"].Each(it => new Reading(it));
        public string Words => Raw["words"].Text!;
    }

    /// <summary>An icon, or a cell of a sprite sheet.</summary>
    public sealed class Portrait : View
    {
        internal Portrait(Value raw) : base(raw) { }
        public string? Icon => Raw["icon"].Text;
        public string? Source => Raw["source"].Text;
        public int? Cols => (int?)Raw["cols"].Number;
        public int? Rows => (int?)Raw["rows"].Number;
        public int? Frame => (int?)Raw["frame"].Number;
    }

    /// <summary>A choice, or a card of a hand.</summary>
    public sealed class Offer : View
    {
        internal Offer(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Key => Raw["key"].Text!;
        public int Handle => (int)Raw["handle"].Number!;
        public string Label => Raw["label"].Text!;
        public string? Detail => Raw["detail"].Text;
        public string? Icon => Raw["icon"].Text;
        public Portrait? Portrait => Raw["portrait"].Maybe(it => new Portrait(it));
        public bool Open => (bool)Raw["open"].Flag!;
        public IReadOnlyList<FailedTest> Locks => Raw["locks"].Each(it => new FailedTest(it));
        public double? Odds => Raw["odds"].Number;
        public bool WasTaken => (bool)Raw["was_taken"].Flag!;
        public bool MayDiscard => (bool)Raw["may_discard"].Flag!;
        public IReadOnlyList<string> Tags => Raw["tags"].Each(it => it.Text!);
        public Value Data => Raw["data"];
    }

    /// <summary>A hand, with all that is needed to draw it.</summary>
    public sealed class ShownHand : View
    {
        internal ShownHand(Value raw) : base(raw) { }
        public string Pile => Raw["pile"].Text!;
        public string Layout => Raw["layout"].Text!;
        public IReadOnlyList<Offer> Cards => Raw["cards"].Each(it => new Offer(it));
    }

    /// <summary>A card that could be dealt.</summary>
    public sealed class Eligible : View
    {
        internal Eligible(Value raw) : base(raw) { }
        public string Card => Raw["card"].Text!;
        public bool Playable => (bool)Raw["playable"].Flag!;
        public double Chance => (double)Raw["chance"].Number!;
    }

    /// <summary>A card as it would now read.</summary>
    public sealed class Preview : View
    {
        internal Preview(Value raw) : base(raw) { }
        public string Title => Raw["title"].Text!;
        public string? Text => Raw["text"].Text;
        public double? Odds => Raw["odds"].Number;
        public IReadOnlyList<FailedTest> Locks => Raw["locks"].Each(it => new FailedTest(it));
    }

    /// <summary>One reason why a card is not dealt.</summary>
    public sealed class Reason : View
    {
        internal Reason(Value raw) : base(raw) { }
        public string Kind => Raw["kind"].Text!;
        public string Words => Raw["words"].Text!;
        public IReadOnlyList<FailedTest> Tests => Raw["tests"].Each(it => new FailedTest(it));
        public IReadOnlyList<string> Cards => Raw["cards"].Each(it => it.Text!);
        public double? Amount => Raw["amount"].Number;
    }

    /// <summary>Why a card can or cannot be dealt.</summary>
    public sealed class Explanation : View
    {
        internal Explanation(Value raw) : base(raw) { }
        public bool CanBeDealt => (bool)Raw["can_be_dealt"].Flag!;
        public string Words => Raw["words"].Text!;
        public IReadOnlyList<Reason> Reasons => Raw["reasons"].Each(it => new Reason(it));
        public IReadOnlyList<FailedTest> Locks => Raw["locks"].Each(it => new FailedTest(it));
        public double Chance => (double)Raw["chance"].Number!;
        public int Rivals => (int)Raw["rivals"].Number!;
    }

    /// <summary>A quality, with what it holds and what it may.</summary>
    public sealed class Quality : View
    {
        internal Quality(Value raw) : base(raw) { }
        public string Name => Raw["name"].Text!;
        public Value Value => Raw["value"];
        public string Label => Raw["label"].Text!;
        public string ValueLabel => Raw["value_label"].Text!;
        public string Kind => Raw["kind"].Text!;
        public string? Level => Raw["level"].Text;
        public double? Min => Raw["min"].Number;
        public double? Max => Raw["max"].Number;
        public IReadOnlyList<string> Options => Raw["options"].Each(it => it.Text!);
        public bool Editable => (bool)Raw["editable"].Flag!;
    }

    /// <summary>How an objective stands.</summary>
    public sealed class Objective : View
    {
        internal Objective(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Text => Raw["text"].Text!;
        public string? Hint => Raw["hint"].Text;
        public double Progress => (double)Raw["progress"].Number!;
        public double Target => (double)Raw["target"].Number!;
        public bool Met => (bool)Raw["met"].Flag!;
    }
}

#nullable enable
using System.Collections.Generic;

// Each property is a key that docs/bindings.md describes.
#pragma warning disable CS1591

namespace Storydeck
{
    /// <summary>A chapter.</summary>
    public sealed class Chapter : View
    {
        internal Chapter(Value raw) : base(raw) { }
        public int Index => (int)Raw["index"].Number!;
        public string Id => Raw["id"].Text!;
        public string Title => Raw["title"].Text!;
        public int Beats => (int)Raw["beats"].Number!;
    }

    /// <summary>A character, an item or a place, with its fields as they now stand.</summary>
    public sealed class Entity : View
    {
        internal Entity(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Kind => Raw["kind"].Text!;
        public string Name => Raw["name"].Text!;
        public Value Fields => Raw["fields"];
    }

    /// <summary>Somebody who has lines.</summary>
    public sealed class Speaker : View
    {
        internal Speaker(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Name => Raw["name"].Text!;
        public string? Role => Raw["role"].Text;
        public string? Color => Raw["color"].Text;
        public Portrait? Portrait => Raw["portrait"].Maybe(it => new Portrait(it));
        public string Side => Raw["side"].Text!;
    }

    /// <summary>Some of an entity, as it is handed over.</summary>
    public sealed class Item : View
    {
        internal Item(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Name => Raw["name"].Text!;
        public int Count => (int)Raw["count"].Number!;
        public string? Picture => Raw["picture"].Text;
        public Value Cell => Raw["cell"];
    }

    /// <summary>The part that a field plays.</summary>
    public sealed class Role : View
    {
        internal Role(Value raw) : base(raw) { }
        public string Name => Raw["name"].Text!;
        public string? Repeater => Raw["repeater"].Text;
        public string Field => Raw["field"].Text!;
    }

    /// <summary>A type of node, or a kind of beat.</summary>
    public sealed class NodeType : View
    {
        internal NodeType(Value raw) : base(raw) { }
        public string Id => Raw["id"].Text!;
        public string Name => Raw["name"].Text!;
        public string? Like => Raw["like"].Text;
        public IReadOnlyList<Role> Roles => Raw["roles"].Each(it => new Role(it));
    }

    /// <summary>One row of a repeater.</summary>
    public sealed class Row : View
    {
        internal Row(Value raw) : base(raw) { }
        public string Repeater => Raw["repeater"].Text!;
        public string Id => Raw["id"].Text!;
        public string? Parent => Raw["parent"].Text;
        public Value Fields => Raw["fields"];
        public Value Mentions => Raw["mentions"];
    }

    /// <summary>A beat or a node.</summary>
    public sealed class Step : View
    {
        internal Step(Value raw) : base(raw) { }
        public int Id => (int)Raw["id"].Number!;
        public string Key => Raw["key"].Text!;
        public string? Card => Raw["card"].Text;
        public NodeType Type => new NodeType(Raw["type"]);
        public Value Show => Raw["show"];
        public bool WasSaid => (bool)Raw["was_said"].Flag!;
        public bool CoversControls => (bool)Raw["covers_controls"].Flag!;
        public bool Skippable => (bool)Raw["skippable"].Flag!;
        public IReadOnlyList<Offer> Choices => Raw["choices"].Each(it => new Offer(it));
        public IReadOnlyList<Item> Received => Raw["received"].Each(it => new Item(it));
        public IReadOnlyList<string> Scripts => Raw["scripts"].Each(it => it.Text!);
        public IReadOnlyList<Entity> Cast => Raw["cast"].Each(it => new Entity(it));
        public IReadOnlyList<string> Spoken => Raw["spoken"].Each(it => it.Text!);
        public Value Fields => Raw["fields"];
        public Value Mentions => Raw["mentions"];
        public Value Grids => Raw["grids"];
        public IReadOnlyList<Row> Rows => Raw["rows"].Each(it => new Row(it));
    }

    /// <summary>Something that the game must do before the story goes on.</summary>
    public sealed class Command : View
    {
        internal Command(Value raw) : base(raw) { }
        public string Name => Raw["name"].Text!;
        public Value Args => Raw["args"];
        public int Token => (int)Raw["token"].Number!;
    }

    /// <summary>Something that happened. Its kind says which of the rest it has.</summary>
    public sealed class StoryEvent : View
    {
        internal StoryEvent(Value raw) : base(raw) { }
        public string Kind => Raw["kind"].Text!;
        public string? Card => Raw["card"].Text;
        public string? Text => Raw["text"].Text;
        public string? Outcome => Raw["outcome"].Text;
        public Value Data => Raw["data"];
        public double? Odds => Raw["odds"].Number;
        public bool? Passed => Raw["passed"].Flag;
        public Step? Step => Raw["step"].Maybe(it => new Step(it));
        public string? Objective => Raw["objective"].Text;
        public string? Ending => Raw["ending"].Text;
    }
}

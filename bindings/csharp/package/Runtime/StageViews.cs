#nullable enable
using System.Collections.Generic;

// Each property is a key that docs/bindings.md describes.
#pragma warning disable CS1591

namespace Storydeck
{
    /// <summary>A step as it is presented. Shown is arrival, again, restored or retried.</summary>
    public sealed class Visit : View
    {
        internal Visit(Value raw) : base(raw) { }
        public Step Step => new Step(Raw["step"]);
        public string Shown => Raw["shown"].Text!;
        public int Number => (int)Raw["visit"].Number!;
        public string? Handler => Raw["handler"].Text;
    }

    /// <summary>A line of an exchange, a lesson or a checkpoint.</summary>
    public sealed class Line : View
    {
        internal Line(Value raw) : base(raw) { }
        public Speaker? Speaker => Raw["speaker"].Maybe(it => new Speaker(it));
        public string Text => Raw["text"].Text!;
        public double Pause => (double)Raw["pause"].Number!;
        public bool IsRedraw => (bool)Raw["is_redraw"].Flag!;
        public Value Fields => Raw["fields"];
        public Value Mentions => Raw["mentions"];
        public IReadOnlyList<Row> Rows => Raw["rows"].Each(it => new Row(it));
    }

    /// <summary>A point on a picture, in fractions of its size.</summary>
    public sealed class Spot : View
    {
        internal Spot(Value raw) : base(raw) { }
        public string? Name => Raw["name"].Text;
        public double X => (double)Raw["x"].Number!;
        public double Y => (double)Raw["y"].Number!;
    }

    /// <summary>A rectangle on a picture, in fractions of its size.</summary>
    public sealed class Zone : View
    {
        internal Zone(Value raw) : base(raw) { }
        public string? Name => Raw["name"].Text;
        public double X => (double)Raw["x"].Number!;
        public double Y => (double)Raw["y"].Number!;
        public double Width => (double)Raw["width"].Number!;
        public double Height => (double)Raw["height"].Number!;
    }

    /// <summary>A picture, with what lies on it.</summary>
    public sealed class Location : View
    {
        internal Location(Value raw) : base(raw) { }
        public string? Picture => Raw["picture"].Text;
        public IReadOnlyList<Spot> Spots => Raw["spots"].Each(it => new Spot(it));
        public IReadOnlyList<Zone> Zones => Raw["zones"].Each(it => new Zone(it));
    }

    /// <summary>A row of a sequence.</summary>
    public sealed class TimedRow : View
    {
        internal TimedRow(Value raw) : base(raw) { }
        public string Lane => Raw["lane"].Text!;
        public string Id => Raw["id"].Text!;
        public double Start => (double)Raw["start"].Number!;
        public double Duration => (double)Raw["duration"].Number!;
        public string? Text => Raw["text"].Text;
        public Value Fields => Raw["fields"];
    }

    /// <summary>What a lesson asks of the player.</summary>
    public sealed class Prompt : View
    {
        internal Prompt(Value raw) : base(raw) { }
        public string? Title => Raw["title"].Text;
        public string Text => Raw["text"].Text!;
    }
}

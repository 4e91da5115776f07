#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;

namespace Storydeck
{
    /// <summary>A claim on one type of node.</summary>
    public sealed class Handler
    {
        private static readonly string[] ReadyMadeNames = { "exchange", "location", "loot_roll", "sequence", "teach", "checkpoint" };

        /// <summary>A handler of your own, which is given each step of the type. Errors call it by its name.</summary>
        public Handler(string name, string type, Action<Visit> present) : this(name, type) => Present = Playthrough.Given(present);

        private Handler(string name, string type) => (Name, Type) = (Playthrough.Given(name), Playthrough.Given(type));

        internal string Name { get; }
        internal string Type { get; }
        internal Action<Visit>? Present { get; }

        /// <summary>The six handlers of the six ready-made types.</summary>
        public static IReadOnlyList<Handler> ReadyMade() => ReadyMadeNames.Select(name => new Handler(name, name)).ToArray();

        /// <summary>The ready-made handler of this name, such as "sequence", for a type that is like that.</summary>
        public static Handler ReadyMade(string name, string type) => new Handler(name, type);
    }
}

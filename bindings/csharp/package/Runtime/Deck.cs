#nullable enable
using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using static Storydeck.Boundary;

namespace Storydeck
{
    /// <summary>A deck. It never changes, and threads may share it.</summary>
    public sealed class Deck : IDisposable
    {
        private Deck(DeckHandle handle)
        {
            Handle = Check(handle);
            CardNames = new Names(handle, 0);
            PileNames = new Names(handle, 1);
            QualityNames = new Names(handle, 2);
        }

        /// <summary>The release of the native library.</summary>
        public static string EngineVersion => Text(Native.sd_version());

        internal DeckHandle Handle { get; }
        internal Names CardNames { get; }
        internal Names PileNames { get; }
        internal Names QualityNames { get; }

        /// <summary>Opens a compiled deck.</summary>
        public static Deck FromBytes(byte[] bytes)
        {
            if (bytes is null) throw new ArgumentNullException(nameof(bytes));
            return new Deck(Native.sd_deck_from_bytes(bytes, (UIntPtr)bytes.Length));
        }

        /// <summary>Loads a file or a folder, source or compiled, as the command does.</summary>
        public static Deck Load(string path) => new Deck(Native.sd_deck_load(Utf8(path)));

        /// <summary>Loads JSON, CSV or Twine if the name ends so, and else YAML. No other file is read.</summary>
        public static Deck FromText(string text, string name = "deck.yaml") => new Deck(Native.sd_deck_from_text(Utf8(name), Utf8(text)));

        /// <summary>Its title, theme and languages, the names of its parts, and its warnings.</summary>
        public Outline Outline() => new Outline(Take(Native.sd_deck_outline(Handle)));

        /// <summary>The name of every card.</summary>
        public IReadOnlyList<string> Cards() => Take(Native.sd_deck_cards(Handle)).Each(it => it.Text!);

        /// <summary>A card's pile, tags and data.</summary>
        public Card Card(string card) => new Card(Take(Native.sd_deck_card(Handle, CardNames[card])));

        /// <summary>Frees it, as soon as its playthroughs have been disposed of too.</summary>
        public void Dispose() => Handle.Dispose();
    }

    /// <summary>The names of one kind of part and their numbers, each looked up once.</summary>
    internal sealed class Names
    {
        private readonly ConcurrentDictionary<string, int> numbers = new ConcurrentDictionary<string, int>();
        private readonly ConcurrentDictionary<int, string> names = new ConcurrentDictionary<int, string>();
        private readonly DeckHandle deck;
        private readonly int kind;

        internal Names(DeckHandle deck, int kind) => (this.deck, this.kind) = (deck, kind);

        internal int this[string name] =>
            numbers.TryGetValue(name, out var number) ? number : numbers[name] = Check(Native.sd_find(deck, kind, Utf8(name)));

        internal string this[int number] =>
            names.TryGetValue(number, out var name) ? name : names[number] = Text(Native.sd_name(deck, kind, number));
    }
}

#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;

namespace Storydeck
{
    /// <summary>A card in a hand.</summary>
    public readonly struct Dealt
    {
        internal Dealt(Deck deck, Native.Slot slot) => (Deck, Number, Playable) = (deck, slot.Card, slot.Playable != 0);

        /// <summary>Its name. The deck makes that string once, when it is first asked for.</summary>
        public string Card => Deck?.CardNames[Number] ?? "";

        /// <summary>Whether its needs held when the hand was dealt.</summary>
        public bool Playable { get; }

        internal Deck? Deck { get; }
        internal int Number { get; }

        /// <summary>Its name.</summary>
        public override string ToString() => Card;
    }

    /// <summary>The cards of one pile. So that a deal leaves no garbage, the next one fills the same hand again.</summary>
    public sealed class Hand : IReadOnlyList<Dealt>
    {
        private readonly Deck deck;
        private readonly int pile;
        private Native.Slot[] slots = new Native.Slot[16];

        internal Hand(Deck deck, int pile) => (this.deck, this.pile) = (deck, pile);

        /// <summary>How many cards it holds.</summary>
        public int Count { get; private set; }

        /// <summary>The card at a place, from 0.</summary>
        public Dealt this[int index] =>
            (uint)index < Count ? new Dealt(deck, slots[index]) : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Goes through the cards, and leaves no garbage either.</summary>
        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<Dealt> IEnumerable<Dealt>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>Gives the native call's result.</summary>
        internal int Fill(GameHandle game, bool deals)
        {
            var room = (UIntPtr)slots.Length;
            var size = deals ? Native.sd_deal(game, pile, slots, room) : Native.sd_hand(game, pile, slots, room);
            if (size > slots.Length)
            {
                slots = new Native.Slot[2 * size];
                return Fill(game, false);
            }
            if (size >= 0) Count = size;
            return size;
        }

        /// <summary>What foreach uses.</summary>
        public struct Enumerator : IEnumerator<Dealt>
        {
            private readonly Hand hand;
            private int at;

            internal Enumerator(Hand hand) => (this.hand, at) = (hand, -1);

            /// <inheritdoc/>
            public Dealt Current => hand[at];

            object IEnumerator.Current => Current;

            /// <inheritdoc/>
            public bool MoveNext() => ++at < hand.Count;

            /// <inheritdoc/>
            public void Reset() => at = -1;

            /// <inheritdoc/>
            public void Dispose() { }
        }
    }
}

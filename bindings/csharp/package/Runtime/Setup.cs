#nullable enable
using System;
using static Storydeck.Boundary;

namespace Storydeck
{
    /// <summary>How playthroughs begin, where that is not as the deck says.</summary>
    public sealed class Setup : IDisposable
    {
        private readonly Deck deck;
        private readonly SetupHandle handle;

        /// <summary>Begins with the deck's own values.</summary>
        public Setup(Deck deck)
        {
            this.deck = deck ?? throw new ArgumentNullException(nameof(deck));
            handle = Check(Native.sd_setup_new(deck.Handle));
            handle.Hold(deck.Handle);
        }

        /// <summary>Starts a quality at a number.</summary>
        public Setup Set(string quality, double value) => Then(Native.sd_setup_number(handle, deck.QualityNames[quality], value));

        /// <summary>Starts a quality at a flag.</summary>
        public Setup Set(string quality, bool value) => Then(Native.sd_setup_flag(handle, deck.QualityNames[quality], Bit(value)));

        /// <summary>Starts a quality at text, a listed value or a level.</summary>
        public Setup Set(string quality, string value) => Then(Native.sd_setup_text(handle, deck.QualityNames[quality], Utf8(value)));

        /// <summary>Sets the language that playthroughs begin in.</summary>
        public Setup Language(string code) => Then(Native.sd_setup_language(handle, Utf8(code)));

        /// <summary>Starts a playthrough. A setup may start any number.</summary>
        public Playthrough Start(ulong seed) => new Playthrough(deck, Native.sd_setup_start(handle, seed));

        /// <summary>Frees it. Its playthroughs go on.</summary>
        public void Dispose() => handle.Dispose();

        private Setup Then(int result)
        {
            Check(result);
            return this;
        }
    }
}

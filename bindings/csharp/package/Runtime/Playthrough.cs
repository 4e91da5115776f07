#nullable enable
using System;
using System.Collections.Generic;
using static Storydeck.Boundary;

namespace Storydeck
{
    /// <summary>One player's way through a deck. Use it from one thread at a time.</summary>
    public sealed partial class Playthrough : IDisposable
    {
        private readonly Dictionary<string, Hand> hands = new Dictionary<string, Hand>();

        /// <summary>Starts from the deck's own values. A <see cref="Setup"/> can give others.</summary>
        public Playthrough(Deck deck, ulong seed) : this(deck, Native.sd_game_new(Given(deck).Handle, seed)) { }

        internal Playthrough(Deck deck, GameHandle handle)
        {
            (Deck, Handle) = (deck, Check(handle));
            handle.Hold(deck.Handle);
        }

        /// <summary>Its deck.</summary>
        public Deck Deck { get; }

        /// <summary>Whether the run goes on.</summary>
        public bool IsPlaying => Check(Native.sd_is_playing(Handle)) != 0;

        /// <summary>How the run stands, with its ending or its error.</summary>
        public Status Status => new Status(Take(Native.sd_status(Handle)));

        /// <summary>The number of turns completed.</summary>
        public int Turn => Check(Native.sd_turn(Handle));

        /// <summary>The card last played.</summary>
        public string? Current => Take(Native.sd_current(Handle)).Text;

        /// <summary>Whether any choices are on offer.</summary>
        public bool HasChoices => Check(Native.sd_has_choices(Handle)) != 0;

        internal GameHandle Handle { get; }
        internal Stage? Stage { get; set; }

        /// <summary>Goes on from a save. <see cref="Notices"/> then lists what no longer fitted the deck.</summary>
        public static Playthrough Restore(Deck deck, string save) => new Playthrough(deck, Native.sd_game_restore(Given(deck).Handle, Utf8(save)));

        /// <summary>A copy to look ahead in. It has no stage.</summary>
        public Playthrough Copy() => new Playthrough(Deck, Native.sd_game_copy(Handle));

        /// <summary>A save, which loads in every language and every later release.</summary>
        public string Save() => Take(Native.sd_save(Handle)).Text!;

        /// <summary>Goes on from a save in place of this playthrough, keeping any stage.</summary>
        public void Load(string save) => Told(Native.sd_load(Handle, Utf8(save)));

        /// <summary>What no longer fitted the deck in the last save that was opened.</summary>
        public IReadOnlyList<Notice> Notices() => Take(Native.sd_notices(Handle)).Each(it => new Notice(it));

        /// <summary>What happened in the last call that moved the story.</summary>
        public IReadOnlyList<StoryEvent> Events() => Take(Native.sd_events(Handle)).Each(it => new StoryEvent(it));

        /// <summary>A quality's value, of whatever kind.</summary>
        public Value Get(string quality) => Take(Native.sd_get(Handle, Deck.QualityNames[quality]));

        /// <summary>A quality that holds a number, or a flag as 1 or 0. It leaves no garbage.</summary>
        public double GetNumber(string quality)
        {
            Check(Native.sd_get_number(Handle, Deck.QualityNames[quality], out var number));
            return number;
        }

        /// <summary>Writes a number to a quality, as an effect would.</summary>
        public void Set(string quality, double value) => Told(Native.sd_set_number(Handle, Deck.QualityNames[quality], value));

        /// <summary>Writes a flag to a quality.</summary>
        public void Set(string quality, bool value) => Told(Native.sd_set_flag(Handle, Deck.QualityNames[quality], Bit(value)));

        /// <summary>Writes text, a listed value or a level to a quality.</summary>
        public void Set(string quality, string value) => Told(Native.sd_set_text(Handle, Deck.QualityNames[quality], Utf8(value)));

        /// <summary>The name of the level at which a quality stands.</summary>
        public string? Level(string quality) => Take(Native.sd_level(Handle, Deck.QualityNames[quality])).Text;

        /// <summary>Each quality, with its words in the player's language.</summary>
        public IReadOnlyList<Quality> Qualities() => Take(Native.sd_qualities(Handle)).Each(it => new Quality(it));

        /// <summary>How often a card has been played.</summary>
        public int Plays(string card) => Check(Native.sd_plays(Handle, Deck.CardNames[card]));

        /// <summary>How each of the deck's objectives stands.</summary>
        public IReadOnlyList<Objective> Objectives() => Take(Native.sd_objectives(Handle)).Each(it => new Objective(it));

        /// <summary>Every eligible card of a pile. It rolls no dice, and changes no later hand.</summary>
        public IReadOnlyList<Eligible> Peek(string pile) => Take(Native.sd_peek(Handle, Deck.PileNames[pile])).Each(it => new Eligible(it));

        /// <summary>Deals a pile. Once that has been dealt before, this allocates nothing.</summary>
        public Hand Deal(string pile)
        {
            var hand = HandOf(pile);
            Told(hand.Fill(Handle, true));
            return hand;
        }

        /// <summary>What is left of a pile's last deal.</summary>
        public Hand Hand(string pile)
        {
            var hand = HandOf(pile);
            Check(hand.Fill(Handle, false));
            return hand;
        }

        /// <summary>Every hand that the player picks from, with all that is needed to draw it.</summary>
        public IReadOnlyList<ShownHand> Hands() => Take(Native.sd_hands(Handle)).Each(it => new ShownHand(it));

        /// <summary>Plays a card from a hand, up to its first choice.</summary>
        public void Play(string card) => Told(Native.sd_play(Handle, Deck.CardNames[card]));

        /// <summary>The same, without making its name.</summary>
        public void Play(Dealt card) => Told(Native.sd_play(Handle, card.Deck == Deck ? card.Number : Deck.CardNames[card.Card]));

        /// <summary>Whether <see cref="Discard"/> would take this card now.</summary>
        public bool CanDiscard(string card) => Check(Native.sd_can_discard(Handle, Deck.CardNames[card])) != 0;

        /// <summary>Throws a card of a kept hand back into its pile.</summary>
        public void Discard(string card) => Told(Native.sd_discard(Handle, Deck.CardNames[card]));

        /// <summary>Plays the top card of the next auto pile that has one, and gives it.</summary>
        public string? AutoPlay() => Told(Native.sd_auto_play(Handle, out var card)) ? Deck.CardNames[card] : null;

        /// <summary>Deals any pile and plays its top unlocked card, if it has one.</summary>
        public string? PlayTop(string pile) => Told(Native.sd_play_top(Handle, Deck.PileNames[pile], out var card)) ? Deck.CardNames[card] : null;

        /// <summary>The choices on offer, open or locked.</summary>
        public IReadOnlyList<Offer> Choices() => Take(Native.sd_choices(Handle)).Each(it => new Offer(it));

        /// <summary>Takes the open choice with this id, and plays on up to the next.</summary>
        public void Choose(string choice) => Told(Native.sd_choose(Handle, Native.sd_find_choice(Handle, Utf8(choice))));

        /// <summary>The same, for one of <see cref="Choices"/>. It tells apart two that share an id.</summary>
        public void Choose(Offer choice) => Told(Native.sd_choose(Handle, Given(choice).Handle));

        /// <summary>Ends the turn.</summary>
        public void EndTurn() => Told(Native.sd_end_turn(Handle));

        /// <summary>A card's title, text, odds and locks, as things stand.</summary>
        public Preview Preview(string card) => new Preview(Take(Native.sd_preview(Handle, Deck.CardNames[card])));

        /// <summary>Why a card can or cannot be dealt. It looks at the whole pile, so it is no job for every frame.</summary>
        public Explanation Explain(string card) => new Explanation(Take(Native.sd_explain(Handle, Deck.CardNames[card])));

        /// <summary>The tests of a choice that fail.</summary>
        public IReadOnlyList<FailedTest> ExplainChoice(string choice) =>
            Take(Native.sd_explain_choice(Handle, Native.sd_find_choice(Handle, Utf8(choice)))).Each(it => new FailedTest(it));

        /// <summary>Frees it, and any stage with it.</summary>
        public void Dispose() => Handle.Dispose();

        /// <summary>Lets any stage tell what came of a call, even of one that failed. Gives its yes or no.</summary>
        internal bool Told(int result)
        {
            // A listener's own calls may replace the last error.
            var failure = result < 0 ? Failure() : null;
            Stage?.Tell();
            return failure is null ? result != 0 : throw failure;
        }

        internal static T Given<T>(T argument) where T : class => argument ?? throw new ArgumentNullException(nameof(argument));

        private Hand HandOf(string pile) => hands.TryGetValue(pile, out var hand) ? hand : hands[pile] = new Hand(Deck, Deck.PileNames[pile]);
    }
}

#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Storydeck
{
    /// <summary>The functions of storydeck.h. A byte stands for a bool, and an array of them for text.</summary>
    internal static class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "storydeck_c";
#endif
        private const CallingConvention Call = CallingConvention.Cdecl;

        [StructLayout(LayoutKind.Sequential)]
        internal struct Slot
        {
            internal int Card;
            internal int Playable;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Claim
        {
            internal IntPtr Name;
            internal IntPtr NodeType;
            internal IntPtr ReadyMade;
        }

        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_error();
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_version();
        [DllImport(Library, CallingConvention = Call)] internal static extern void sd_value_free(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_value_kind(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern byte sd_value_flag(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern double sd_value_number(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_value_text(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_value_size(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_value_at(IntPtr value, int place);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_value_key(IntPtr value, int place);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_value_json(IntPtr value);
        [DllImport(Library, CallingConvention = Call)] internal static extern DeckHandle sd_deck_from_bytes(byte[] bytes, UIntPtr length);
        [DllImport(Library, CallingConvention = Call)] internal static extern DeckHandle sd_deck_load(byte[] path);
        [DllImport(Library, CallingConvention = Call)] internal static extern DeckHandle sd_deck_from_text(byte[] name, byte[] text);
        [DllImport(Library, CallingConvention = Call)] internal static extern void sd_deck_free(IntPtr deck);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_deck_outline(DeckHandle deck);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_deck_cards(DeckHandle deck);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_deck_card(DeckHandle deck, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_find(DeckHandle deck, int kind, byte[] name);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_name(DeckHandle deck, int kind, int part);
        [DllImport(Library, CallingConvention = Call)] internal static extern GameHandle sd_game_new(DeckHandle deck, ulong seed);
        [DllImport(Library, CallingConvention = Call)] internal static extern GameHandle sd_game_restore(DeckHandle deck, byte[] save);
        [DllImport(Library, CallingConvention = Call)] internal static extern GameHandle sd_game_copy(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern void sd_game_free(IntPtr game);
        [DllImport(Library, CallingConvention = Call)] internal static extern SetupHandle sd_setup_new(DeckHandle deck);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_setup_number(SetupHandle setup, int quality, double value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_setup_flag(SetupHandle setup, int quality, byte value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_setup_text(SetupHandle setup, int quality, byte[] value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_setup_language(SetupHandle setup, byte[] code);
        [DllImport(Library, CallingConvention = Call)] internal static extern GameHandle sd_setup_start(SetupHandle setup, ulong seed);
        [DllImport(Library, CallingConvention = Call)] internal static extern void sd_setup_free(IntPtr setup);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_save(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_load(GameHandle game, byte[] save);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_notices(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_is_playing(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_status(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_turn(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_current(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_events(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_get(GameHandle game, int quality);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_get_number(GameHandle game, int quality, out double value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_set_number(GameHandle game, int quality, double value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_set_flag(GameHandle game, int quality, byte value);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_set_text(GameHandle game, int quality, byte[] value);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_level(GameHandle game, int quality);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_qualities(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_plays(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_objectives(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_peek(GameHandle game, int pile);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_deal(GameHandle game, int pile, [Out] Slot[] hand, UIntPtr room);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_hand(GameHandle game, int pile, [Out] Slot[] hand, UIntPtr room);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_hands(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_play(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_can_discard(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_discard(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_auto_play(GameHandle game, out int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_play_top(GameHandle game, int pile, out int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_has_choices(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_choices(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_find_choice(GameHandle game, byte[] id);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_choose(GameHandle game, int choice);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_end_turn(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_preview(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_explain(GameHandle game, int card);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_explain_choice(GameHandle game, int choice);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_step(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_advance(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_skip(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_back(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_forward(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_unclaimed(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_chapter(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_tracker(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_report(GameHandle game, byte[] objective, double amount);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_report_total(GameHandle game, byte[] objective, double total);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_story_state(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_set_story_state(GameHandle game, byte[] json);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_command(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_is_stale(GameHandle game, int token);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_complete(GameHandle game, int token);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_checkpoint(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_retry(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_entity(GameHandle game, byte[] id);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_speaker(GameHandle game, byte[] id);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_language(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_set_language(GameHandle game, byte[] code);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_story_title(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_open(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_install(GameHandle game, Claim[] handlers, UIntPtr count);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_hook(GameHandle game, byte[] command);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_start(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern IntPtr sd_stage_poll(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_tick(GameHandle game, double seconds);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_redraw(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_dismiss(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_request_retry(GameHandle game, int token);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_stop(GameHandle game);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_is_current(GameHandle game, int visit);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_press(GameHandle game, byte[] action);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_release(GameHandle game, byte[] action);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_push(GameHandle game, byte[] action, double amount);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_set_glyph(GameHandle game, byte[] action, byte[] glyph);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_wait_at_ends(GameHandle game, byte waits);
        [DllImport(Library, CallingConvention = Call)] internal static extern int sd_stage_restart(GameHandle game, GameHandle other);
    }
}

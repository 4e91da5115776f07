#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using static Storydeck.Boundary;

namespace Storydeck
{
    /// <summary>
    /// Connects a playthrough's beats, nodes and commands to a game. Each call on either raises the
    /// events for all that came of it before it returns, and a listener may make any call.
    /// </summary>
    public sealed class Stage
    {
        private readonly Dictionary<string, Action<Visit>> handlers = new Dictionary<string, Action<Visit>>();
        private readonly Dictionary<string, Action<Command>> hooks = new Dictionary<string, Action<Command>>();
        private bool isTelling;

        /// <summary>Gives a playthrough a stage for good.</summary>
        public Stage(Playthrough game)
        {
            Game = Playthrough.Given(game);
            Check(Native.sd_stage_open(game.Handle));
            game.Stage = this;
        }

        /// <summary>Every message, as plain data, before the event of its own kind.</summary>
        public event Action<Value>? MessageReceived;

        /// <summary>The global event, for every beat and node. The handler of its type comes next.</summary>
        public event Action<Visit>? StepPresented;

        /// <summary>A card was played, text was read, an ending was reached, and so on.</summary>
        public event Action<StoryEvent>? Happened;

        /// <summary>A type has no handler, or a command no hook.</summary>
        public event Action<Fault>? ProblemFound;

        /// <summary>An exchange, a lesson or a checkpoint has a line.</summary>
        public event Action<Line>? LineSaid;

        /// <summary>Offer these, in place of any that are up.</summary>
        public event Action<IReadOnlyList<Offer>>? ChoicesOffered;

        /// <summary>A location is to be laid out.</summary>
        public event Action<Location>? LocationShown;

        /// <summary>A row of a sequence begins.</summary>
        public event Action<TimedRow>? RowStarted;

        /// <summary>A row of a sequence that has a duration ends.</summary>
        public event Action<TimedRow>? RowEnded;

        /// <summary>A lesson asks for something.</summary>
        public event Action<Prompt>? PromptShown;

        /// <summary>The prompt should draw the eye.</summary>
        public event Action? PromptPulsed;

        /// <summary>The prompt goes.</summary>
        public event Action? PromptHidden;

        /// <summary>A retry has gone back to the checkpoint with this spawn point.</summary>
        public event Action<string?>? Restarted;

        /// <summary>Its playthrough, which moves the story.</summary>
        public Playthrough Game { get; }

        /// <summary>Adds handlers. A list that is refused adds none.</summary>
        public void Install(params Handler[] added) => Install(added.AsEnumerable());

        /// <summary>Adds handlers. A list that is refused adds none.</summary>
        public void Install(IEnumerable<Handler> added)
        {
            var (all, texts) = (added.ToArray(), new List<GCHandle>());
            IntPtr Pinned(string? text)
            {
                if (text is null) return IntPtr.Zero;
                texts.Add(GCHandle.Alloc(Utf8(text), GCHandleType.Pinned));
                return texts.Last().AddrOfPinnedObject();
            }
            try
            {
                var claims = all.Select(it => new Native.Claim
                {
                    Name = Pinned(it?.Name),
                    NodeType = Pinned(it?.Type),
                    ReadyMade = Pinned(it?.Present is null ? it?.Name : null),
                });
                Check(Native.sd_stage_install(Game.Handle, claims.ToArray(), (UIntPtr)all.Length));
            }
            finally
            {
                texts.ForEach(it => it.Free());
            }
            foreach (var handler in all)
            {
                if (handler.Present != null) handlers[handler.Type] = handler.Present;
            }
        }

        /// <summary>Has a hook begin each command of this name. The story waits for <see cref="Playthrough.Complete"/>.</summary>
        public void Hook(string command, Action<Command> hook)
        {
            hooks[command] = Playthrough.Given(hook);
            Check(Native.sd_stage_hook(Game.Handle, Utf8(command)));
        }

        /// <summary>Presents what the playthrough opened with.</summary>
        public void Start() => Game.Told(Native.sd_stage_start(Game.Handle));

        /// <summary>Lets time pass, makes any retry that was asked for, and reads the input.</summary>
        public void Tick(double seconds) => Game.Told(Native.sd_stage_tick(Game.Handle, seconds));

        /// <summary>Presents the step and any prompt again.</summary>
        public void Redraw() => Game.Told(Native.sd_stage_redraw(Game.Handle));

        /// <summary>Completes a lesson whose rule is dismissed, and says whether it did.</summary>
        public bool Dismiss() => Game.Told(Native.sd_stage_dismiss(Game.Handle));

        /// <summary>Asks to go back to the latest checkpoint on the next tick, unless a command's token is stale by then.</summary>
        public bool RequestRetry(int token = 0) => token >= 0 && Game.Told(Native.sd_stage_request_retry(Game.Handle, token));

        /// <summary>Takes down what the handlers have up. Moves are refused until a load or a restart.</summary>
        public void Stop() => Game.Told(Native.sd_stage_stop(Game.Handle));

        /// <summary>Begins again from a copy of a playthrough of the same deck, with the same handlers and hooks.</summary>
        public void Restart(Playthrough game)
        {
            // The library cannot both read and change one playthrough.
            using var copy = Playthrough.Given(game).Copy();
            Game.Told(Native.sd_stage_restart(Game.Handle, copy.Handle));
        }

        /// <summary>Whether the story still stands at the <see cref="Visit"/> with this number. Ask before a timer of yours moves it.</summary>
        public bool IsCurrent(int visit) => visit >= 0 && Check(Native.sd_stage_is_current(Game.Handle, visit)) != 0;

        /// <summary>An action has gone down. It counts as pressed on the next tick, and then as held.</summary>
        public void Press(string action) => Check(Native.sd_stage_press(Game.Handle, Utf8(action)));

        /// <summary>An action has come up.</summary>
        public void Release(string action) => Check(Native.sd_stage_release(Game.Handle, Utf8(action)));

        /// <summary>A stick is pushed this far, from -1 to 1, until it is pushed another way.</summary>
        public void Push(string action, double amount) => Check(Native.sd_stage_push(Game.Handle, Utf8(action), amount));

        /// <summary>What prompts show for an action, such as "[Space]".</summary>
        public void SetGlyph(string action, string glyph) => Check(Native.sd_stage_set_glyph(Game.Handle, Utf8(action), Utf8(glyph)));

        /// <summary>Whether a sequence whose time has run out offers its ends, and does not take the last.</summary>
        public void WaitAtEnds(bool waits = true) => Check(Native.sd_stage_wait_at_ends(Game.Handle, Bit(waits)));

        internal void Tell()
        {
            // What comes of a listener's own call is told after all that was waiting.
            if (isTelling) return;
            isTelling = true;
            try
            {
                for (IntPtr message; !Game.Handle.IsClosed && (message = Native.sd_stage_poll(Game.Handle)) != IntPtr.Zero;)
                {
                    Raise(Take(message));
                }
            }
            finally
            {
                isTelling = false;
            }
        }

        private void Raise(Value message)
        {
            MessageReceived?.Invoke(message);
            switch (message["kind"].Text)
            {
                case "step": StepPresented?.Invoke(new Visit(message)); break;
                case "handle": handlers[message["step"]["type"]["id"].Text!](new Visit(message)); break;
                case "command" when hooks.TryGetValue(message["name"].Text!, out var hook): hook(new Command(message)); break;
                case "problem": ProblemFound?.Invoke(new Fault(message["problem"])); break;
                case "line": LineSaid?.Invoke(new Line(message)); break;
                case "choices": ChoicesOffered?.Invoke(message["choices"].Each(it => new Offer(it))); break;
                case "location": LocationShown?.Invoke(new Location(message)); break;
                case "row_started": RowStarted?.Invoke(new TimedRow(message["row"])); break;
                case "row_ended": RowEnded?.Invoke(new TimedRow(message["row"])); break;
                case "prompt": PromptShown?.Invoke(new Prompt(message)); break;
                case "pulse": PromptPulsed?.Invoke(); break;
                case "hide_prompt": PromptHidden?.Invoke(); break;
                case "restart": Restarted?.Invoke(message["spawn"].Text); break;
                default: Happened?.Invoke(new StoryEvent(message)); break;
            }
        }
    }
}

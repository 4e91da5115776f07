#nullable enable
using System.Collections.Generic;
using static Storydeck.Boundary;

namespace Storydeck
{
    // Steps, chapters, commands, entities and languages.
    public sealed partial class Playthrough
    {
        /// <summary>The beat or node to show.</summary>
        public Step? Step => Take(Native.sd_step(Handle)).Maybe(it => new Step(it));

        /// <summary>The current chapter.</summary>
        public Chapter? Chapter => Take(Native.sd_chapter(Handle)).Maybe(it => new Chapter(it));

        /// <summary>The objective that the chapters wait at.</summary>
        public Objective? Tracker => Take(Native.sd_tracker(Handle)).Maybe(it => new Objective(it));

        /// <summary>The command that the story waits for.</summary>
        public Command? Command => Take(Native.sd_command(Handle)).Maybe(it => new Command(it));

        /// <summary>The name of the latest checkpoint.</summary>
        public string? Checkpoint => Take(Native.sd_checkpoint(Handle)).Text;

        /// <summary>The name of the story, in the player's language.</summary>
        public string? StoryTitle => Take(Native.sd_story_title(Handle)).Text;

        /// <summary>The code of the language that the story is read in. It may be set at any point.</summary>
        public string Language
        {
            get => Take(Native.sd_language(Handle)).Text!;
            set => Told(Native.sd_set_language(Handle, Utf8(value)));
        }

        /// <summary>Where the chapters stand, with the picks and the progress, as JSON.</summary>
        public string StoryState
        {
            get => Take(Native.sd_story_state(Handle), it => Text(Native.sd_value_json(it)));
            set => Told(Native.sd_set_story_state(Handle, Utf8(value)));
        }

        /// <summary>Leaves the step, unless it is a choice or an objective that is not met. Says whether it did.</summary>
        public bool Advance() => Told(Native.sd_advance(Handle));

        /// <summary>Passes over titles and lines, and says whether it moved.</summary>
        public bool Skip() => Told(Native.sd_skip(Handle));

        /// <summary>Looks one step further back in the history, and says whether it could.</summary>
        public bool Back() => Told(Native.sd_back(Handle));

        /// <summary>Undoes one <see cref="Back"/>, and says whether it could.</summary>
        public bool Forward() => Told(Native.sd_forward(Handle));

        /// <summary>The items that exits have handed over and no step has carried yet.</summary>
        public IReadOnlyList<Item> Unclaimed() => Take(Native.sd_unclaimed(Handle)).Each(it => new Item(it));

        /// <summary>Adds to an objective's progress, and says whether that changed it.</summary>
        public bool Report(string objective, double amount = 1) => Told(Native.sd_report(Handle, Utf8(objective), amount));

        /// <summary>Replaces an objective's progress, and says whether that changed it.</summary>
        public bool ReportTotal(string objective, double total) => Told(Native.sd_report_total(Handle, Utf8(objective), total));

        /// <summary>Whether the wait with this token is over.</summary>
        public bool IsStale(int token) => token < 0 || Check(Native.sd_is_stale(Handle, token)) != 0;

        /// <summary>Ends the wait for a command and plays on. With a stale token it does nothing, and says so.</summary>
        public bool Complete(int token) => token >= 0 && Told(Native.sd_complete(Handle, token));

        /// <summary>Goes back to the latest checkpoint at once, and says whether there was one.</summary>
        public bool Retry() => Told(Native.sd_retry(Handle));

        /// <summary>An entity, with its fields as they now stand.</summary>
        public Entity Entity(string id) => new Entity(Take(Native.sd_entity(Handle, Utf8(id))));

        /// <summary>A speaker. For an id that is not declared, one whose name is that id.</summary>
        public Speaker Speaker(string id) => new Speaker(Take(Native.sd_speaker(Handle, Utf8(id))));
    }
}

#nullable enable
using System;
using System.Collections.Generic;

namespace Storydeck
{
    /// <summary>A call was refused. Unless its code is run_failed, it has changed nothing.</summary>
    public sealed class StorydeckException : Exception
    {
        internal StorydeckException(Value error) : base(error["message"].Text)
        {
            Code = error["code"].Text ?? "internal";
            Faults = error["faults"].Each(it => new Fault(it));
        }

        /// <summary>Its kind, such as "locked" or "bad_deck".</summary>
        public string Code { get; }

        /// <summary>Each fault of a deck that did not load.</summary>
        public IReadOnlyList<Fault> Faults { get; }
    }
}

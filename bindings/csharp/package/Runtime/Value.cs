#nullable enable
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Storydeck
{
    /// <summary>What a <see cref="Value"/> holds.</summary>
    public enum ValueKind
    {
        /// <summary>What is absent or blank.</summary>
        Nothing,
        /// <summary>True or false.</summary>
        Flag,
        /// <summary>A number.</summary>
        Number,
        /// <summary>Text.</summary>
        Text,
        /// <summary>Values in order.</summary>
        List,
        /// <summary>Values by key, in order.</summary>
        Map,
    }

    /// <summary>Plain data whose shape the deck decides, such as a card's data or a step's fields.</summary>
    public sealed class Value
    {
        private static readonly Value Nothing = new Value(ValueKind.Nothing);

        private Value(ValueKind kind) => Kind = kind;

        /// <summary>What it holds.</summary>
        public ValueKind Kind { get; }

        /// <summary>Null unless it is a flag.</summary>
        public bool? Flag { get; private set; }

        /// <summary>Null unless it is a number.</summary>
        public double? Number { get; private set; }

        /// <summary>Null unless it is text.</summary>
        public string? Text { get; private set; }

        /// <summary>The items of a list or a map.</summary>
        public IReadOnlyList<Value> Items { get; private set; } = Array.Empty<Value>();

        /// <summary>The keys of a map, in the order of its items.</summary>
        public IReadOnlyList<string> Keys { get; private set; } = Array.Empty<string>();

        /// <summary>The item of a map that has this key, or else nothing.</summary>
        public Value this[string key]
        {
            get
            {
                for (var at = 0; at < Keys.Count; at++)
                {
                    if (Keys[at] == key) return Items[at];
                }
                return Nothing;
            }
        }

        /// <summary>All of it, for a person.</summary>
        public override string ToString() => Kind switch
        {
            ValueKind.Flag => Flag == true ? "true" : "false",
            ValueKind.Number => Number!.Value.ToString("R", CultureInfo.InvariantCulture),
            ValueKind.List => "[" + string.Join(", ", Items) + "]",
            ValueKind.Map => "{" + string.Join(", ", Keys.Zip(Items, (key, it) => key + ": " + it)) + "}",
            _ => Text ?? "",
        };

        internal IReadOnlyList<T> Each<T>(Func<Value, T> view) => Items.Select(view).ToArray();

        internal T? Maybe<T>(Func<Value, T> view) where T : View => Kind == ValueKind.Nothing ? null : view(this);

        internal static Value Read(IntPtr value)
        {
            var kind = (ValueKind)Boundary.Check(Native.sd_value_kind(value));
            return kind switch
            {
                ValueKind.Flag => new Value(kind) { Flag = Native.sd_value_flag(value) != 0 },
                ValueKind.Number => new Value(kind) { Number = Native.sd_value_number(value) },
                ValueKind.Text => new Value(kind) { Text = Boundary.Text(Native.sd_value_text(value), Native.sd_value_size(value)) },
                ValueKind.List or ValueKind.Map => ReadItems(value, kind),
                _ => Nothing,
            };
        }

        private static Value ReadItems(IntPtr value, ValueKind kind)
        {
            var items = new Value[Native.sd_value_size(value)];
            var keys = new string[kind == ValueKind.Map ? items.Length : 0];
            for (var at = 0; at < items.Length; at++) items[at] = Read(Native.sd_value_at(value, at));
            for (var at = 0; at < keys.Length; at++) keys[at] = Boundary.Text(Native.sd_value_key(value, at));
            return new Value(kind) { Items = items, Keys = keys };
        }
    }

    /// <summary>Something that a call gave. It is a copy, and never changes.</summary>
    public abstract class View
    {
        private protected View(Value raw) => Raw = raw;

        /// <summary>All of it, under the keys that the other languages use.</summary>
        public Value Raw { get; }

        /// <summary>All of it, for a person.</summary>
        public override string ToString() => Raw.ToString();
    }
}

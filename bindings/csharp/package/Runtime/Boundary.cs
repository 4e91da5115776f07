#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Storydeck
{
    /// <summary>Carries text, values and errors across to the native library and back.</summary>
    internal static class Boundary
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        internal static byte[] Utf8(string text)
        {
            if (text is null) throw new ArgumentNullException(nameof(text));
            // The library would stop reading there.
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("the text holds a zero character", nameof(text));
            return Strict.GetBytes(text + "\0");
        }

        internal static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero) throw Failure();
            var length = 0;
            while (Marshal.ReadByte(text, length) != 0) length++;
            return Text(text, length);
        }

        internal static string Text(IntPtr text, int length)
        {
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Strict.GetString(bytes);
        }

        internal static byte Bit(bool flag) => flag ? (byte)1 : (byte)0;

        internal static int Check(int result) => result < 0 ? throw Failure() : result;

        internal static T Check<T>(T handle) where T : SafeHandle => handle.IsInvalid ? throw Failure() : handle;

        /// <summary>Copies a value that a call gave, and frees it.</summary>
        internal static Value Take(IntPtr value) => Take(value, Value.Read);

        internal static T Take<T>(IntPtr value, Func<IntPtr, T> read)
        {
            if (value == IntPtr.Zero) throw Failure();
            try
            {
                return read(value);
            }
            finally
            {
                Native.sd_value_free(value);
            }
        }

        /// <summary>This thread's last error.</summary>
        internal static StorydeckException Failure() => new StorydeckException(Take(Native.sd_error()));
    }

    internal abstract class Handle : SafeHandle
    {
        protected Handle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal sealed class DeckHandle : Handle
    {
        public DeckHandle() { }

        protected override bool ReleaseHandle()
        {
            Native.sd_deck_free(handle);
            return true;
        }
    }

    /// <summary>Keeps its deck open, since names are looked up there.</summary>
    internal abstract class DependentHandle : Handle
    {
        private DeckHandle? deck;

        internal void Hold(DeckHandle held)
        {
            var isHeld = false;
            held.DangerousAddRef(ref isHeld);
            deck = held;
        }

        protected abstract void Free();

        protected override bool ReleaseHandle()
        {
            Free();
            deck?.DangerousRelease();
            return true;
        }
    }

    internal sealed class SetupHandle : DependentHandle
    {
        public SetupHandle() { }

        protected override void Free() => Native.sd_setup_free(handle);
    }

    internal sealed class GameHandle : DependentHandle
    {
        public GameHandle() { }

        protected override void Free() => Native.sd_game_free(handle);
    }
}

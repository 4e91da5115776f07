using System.Collections.Generic;
using System.Threading.Tasks;
using Storydeck;

namespace Examples;

/// <summary>The game that the examples of docs/csharp.md take for granted.</summary>
internal static partial class Manual
{
    /// <summary>test.sh makes its body from the examples. It gives the coin that they leave.</summary>
    internal static partial double Run(byte[] bytes);

    private static void ShowSign(string text) { }

    private static void ShowLine(string speaker, string text) { }

    private static void ShowChoices(IReadOnlyList<Offer> choices) { }

    private static Task Fade() => Task.CompletedTask;

    private static class Time
    {
        internal const float deltaTime = 1f / 60;
    }
}

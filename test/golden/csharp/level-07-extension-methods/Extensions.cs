using System.Collections.Generic;
using System.IO;

namespace Tools
{
    static class Extensions
    {
        public static void Dump(this string text) { }

        public static void Dump(this Stream stream) { }

        public static void Dump(this App.Order order, int depth = 1) { }

        public static void Ship(this App.Order order) { }

        public static T Second<T>(this IEnumerable<T> items) => default;
    }
}

namespace Unused
{
    static class Extensions
    {
        public static void Dump(this string text) { }
    }
}

namespace App
{
    class Config
    {
        public static void Load() { }
    }
}

namespace Model
{
    class Parser
    {
        public static void Parse() { }

        public static void Pad() { }
    }
}

namespace Text
{
    class Parser
    {
        public static void Parse() { }
    }

    class Config
    {
        public static void Load() { }
    }

    static class Format
    {
        public static void Pad() { }
    }
}

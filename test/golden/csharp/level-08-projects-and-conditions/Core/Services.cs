namespace Core.Time
{
    public class Clock
    {
        public static void Tick() { }
    }
}

namespace Core.Logs
{
    public class Log
    {
        public static void Write() { }
    }
}

namespace Core.Fakes
{
    public class Clock
    {
        public static void Tick() { }
    }
}

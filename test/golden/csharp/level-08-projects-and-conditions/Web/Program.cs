partial class Program
{
    static void Start() { }

    static void Run(bool isQuiet)
    {
        Start();
#if DEBUG
        Log.Write();
#else
        Clock.Tick();
#endif
#if VERBOSE
        if (true)
#else
        if (!isQuiet)
#endif
        {
            Log.Write();
        }
    }
}

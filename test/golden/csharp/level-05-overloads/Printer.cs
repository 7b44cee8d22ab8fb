using System.Collections.Generic;

class Money
{
    public static implicit operator Money(decimal amount) => null;
}

class Printer
{
    void Print(int value) { }

    void Print(int? value) { }

    void Print(long value) { }

    void Print(string value) { }

    void Print(List<string> values) { }

    void Print(List<int> values) { }

    void Print(string first, params string[] rest) { }

    void Print<T>() { }

    void Pay(Money amount) { }

    void Pay(string voucher) { }

    void Wrap(int width = 80) { }

    void Wrap(bool words, int indent = 0) { }

    void Run(int? maybe, List<int> numbers)
    {
        Print(1);
        Print(maybe);
        Print(1 + 2L);
        Print($"{maybe}");
        Print(numbers);
        Print("a", "b", "c");
        Print<int>();
        Pay(1.5m);
        Wrap();
        Wrap(words: true);
        Retry(() => Wrap());
        Retry(() => 1);
        if (TryRead(out var line)) Print(line);
    }

    void Retry(System.Action work) { }

    void Retry<T>(System.Func<T> work) { }

    bool TryRead(out string line) => (line = null) != null;
}

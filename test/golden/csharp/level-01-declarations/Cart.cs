namespace Shop.Orders;

public class Cart
{
    private int size;

    public Cart() { }

    public Cart(int size) => this.size = size;

    public int Size => size;

    public string this[int index] => "";

    public void Add(string item) { }

    public void Add(string item, int count)
    {
        void Check() { }
    }

    public static implicit operator int(Cart cart) => 0;

    public static bool operator !(Cart cart) => false;

    struct Line
    {
        void Print() { }
    }
}

interface IListener
{
    void Changed();
}

enum State { Open, Paid }

record Price(long Cents);

delegate void Handler(int code);

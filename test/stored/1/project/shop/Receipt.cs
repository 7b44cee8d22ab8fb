namespace Shop;

public sealed class Receipt
{
    public string Line(int cents) => $"{cents / 100m:F2}" + @"\EUR";
}

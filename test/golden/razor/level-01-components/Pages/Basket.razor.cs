namespace Shop.Pages;

public partial class Basket
{
    void Clear() => Log("cleared");
}

namespace Shop.Services;

public class Till
{
    public int Total() => 3;
    public Line[] Lines() => null;
}

public class Line
{
    public int Total() => 1;
    public string Name { get; set; }
}

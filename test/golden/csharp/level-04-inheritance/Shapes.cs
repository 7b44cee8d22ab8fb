interface IShape
{
    double Area();

    string Name { get; }
}

abstract class Base
{
    protected Base(int sides) { }

    protected Base(string name) : this(name.Length) { }

    public virtual void Scale(double by) { }

    public void Draw() { }

    public void Move(int by) { }
}

class Square : Base, IShape
{
    public Square() : base("square") { }

    public string Name => "square";

    double IShape.Area() => Area(1);

    public int Area(int scale) => scale;

    public override void Scale(double by) => base.Scale(by);

    public new void Draw() { }

    public void Move(double by) { }

    static void Use(Square square, IShape shape, Base plain)
    {
        shape.Area();
        square.Draw();
        plain.Draw();
        square.Move(1);
    }
}

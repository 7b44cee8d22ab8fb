namespace App;

partial class Form : IClosable
{
    void Layout() => Show();

    partial void Loaded() { }

    protected override void Show() => base.Show();

    static void Launch() => new Form().Open();
}

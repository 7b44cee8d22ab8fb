namespace App;

partial class Form : Window
{
    void Open()
    {
        Layout();
        Loaded();
    }

    partial void Loaded();

    public void Close() { }
}

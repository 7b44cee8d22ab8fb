partial class Program
{
    static void Start() { }
}

using Text;
using static Text.Format;
using Reader = Model.Parser;

namespace App.Commands
{
    class Program
    {
        static void Main()
        {
            Parser.Parse();
            Reader.Parse();
            Model.Parser.Parse();
            Config.Load();
            Pad();
        }
    }
}

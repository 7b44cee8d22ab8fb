namespace App
{
    interface IClosable
    {
        void Close();
    }

    class Window
    {
        protected virtual void Show() { }
    }
}

namespace Other
{
    partial class Form
    {
        void Layout() { }
    }
}

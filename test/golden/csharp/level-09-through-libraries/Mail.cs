namespace Shop;

public class Mailer : System.IDisposable
{
    public void Send() {}
    public void Dispose() {}
}

public class Pager
{
    public void Send() {}
    public void Dispose() {}
}

using System.Collections.Generic;
using System.IO;
using Tools;

namespace App;

class Order
{
    public void Ship() { }

    void Run(List<Order> orders, Stream stream)
    {
        "a".Dump();
        stream.Dump();
        this.Dump(2);
        orders.Second().Ship();
        Extensions.Ship(this);
        stream.Flush();
    }

    void Flush() { }
}

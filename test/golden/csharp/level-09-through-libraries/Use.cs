using Microsoft.Extensions.DependencyInjection;
using Microsoft.Extensions.Options;

namespace Shop;

class Use
{
    void Run(ServiceProvider services, IOptions<Pager> options)
    {
        services.GetRequiredService<Mailer>().Send();
        options.Value.Send();
        services.CreateScope().Dispose();
        using var mailer = new Mailer();
        System.Type.GetType("Shop.Pager");
    }
}

using Microsoft.AspNetCore.Builder;

public static class Endpoints
{
    public static void Add(WebApplication app)
    {
        var tags = app.MapGroup("/tags").RequireAuthorization();
        tags.MapDelete("/{name}", Remove).WithName("RemoveTag");
        app.MapGet("/health", () => "ok");
    }

    static void Remove(string name) { }
}

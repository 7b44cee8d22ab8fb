using System.Net.Http;
using System.Net.Http.Json;
using Xunit;

public class BooksTests
{
    HttpClient client;

    [Fact]
    public void Adds() => client.PostAsJsonAsync("/api/books", 1);

    [Fact]
    public void Removes() => client.DeleteAsync($"/tags/{nameof(Removes)}");
}

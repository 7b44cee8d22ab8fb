using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

class Book
{
    public Author Author { get; } = new();

    public void Show() { }
}

class Author
{
    public void Show() { }
}

class Result
{
    public static void Check() { }
}

class Result<T>
{
    public static void Check() { }
}

class Library(Book featured)
{
    T Pick<T>() => default;

    void Tidy<T>(T item) where T : class, IDisposable, new() => item.Dispose();

    void Display<T>(T item) where T : Book => item.Show();

    void Each(Action<Author> action) { }

    Task<Book> FindAsync() => null;

    async Task Run(List<Book> books, Dictionary<string, Author> authors, object any)
    {
        featured.Show();
        books[0].Show();
        books.FirstOrDefault()?.Author?.Show();
        this.Pick<Author>().Show();
        Each(author => author.Show());
        foreach (var author in books.Select(book => book.Author)) author.Show();
        if (authors.TryGetValue("a", out var found)) found.Show();
        if (any is Book known) known.Show();
        (await FindAsync().ConfigureAwait(false)).Show();
        Result.Check();
        Result<Book>.Check();
    }
}

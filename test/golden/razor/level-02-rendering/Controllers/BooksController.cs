class BooksController : Controller
{
    object Index() => View();
    object Edit(int id) => View(id);
    object Create() => View("Edit");
    object Fail() => View("Error");
}

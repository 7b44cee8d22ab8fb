using Microsoft.AspNetCore.Authorization;
using Microsoft.AspNetCore.Mvc;

[ApiController]
[Authorize]
[Route("api/[controller]")]
public class BooksController : ControllerBase
{
    [AllowAnonymous]
    [HttpGet("{id:int}", Name = "Book")]
    public IActionResult Read(int id) => Ok();

    [HttpPost]
    public IActionResult Add() => CreatedAtRoute("Book", new { id = 1 }, null);

    [NonAction]
    public void Sort() { }
}

public class GameController
{
    public void Read() { }
}

class BasketModel
{
    void OnGet() {}
    void Count() {}
}

using Shop.Admin;

var page = typeof(PriceTag);

mod totals;

pub struct Cart {
    total: Money,
}

pub struct Money(u32);
pub struct Tagged<T>(T);

impl Cart {
    pub fn new() -> Self {
        Self { total: Money(0) }
    }
}

impl Tagged<Cart> {
    fn show(&self) {}
}

impl Tagged<Money> {
    fn show(&self) {}
}

pub fn run() {
    let cart = Cart::new();
    cart.total().show();
    cart.total.show();
    Cart::total(&cart);
    Tagged(cart).show();
}

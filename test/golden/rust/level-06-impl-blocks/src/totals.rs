use crate::{Cart, Money};

impl Cart {
    pub fn total(&self) -> &Money {
        &self.total
    }
}

impl Money {
    pub fn show(&self) {}
}

mod other {
    struct Cart;

    impl Cart {
        fn total(&self) {}
    }
}

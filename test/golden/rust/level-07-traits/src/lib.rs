pub trait Named {
    fn name(&self);
}

pub trait Shape: Named {
    fn area(&self);
    fn describe(&self) {
        self.name();
    }
}

pub struct Square;
pub struct Circle;

impl Named for Square {
    fn name(&self) {}
}

impl Shape for Square {
    fn area(&self) {}
}

impl Circle {
    fn area(&self) {}
}

impl From<Square> for Circle {
    fn from(_: Square) -> Self {
        Circle
    }
}

impl From<&str> for Circle {
    fn from(_: &str) -> Self {
        Circle
    }
}

pub fn run<T>(bounded: T, boxed: Box<dyn Shape>)
where
    T: Shape,
{
    bounded.name();
    boxed.area();
    Square.area();
    Square.describe();
    Shape::area(&Square);
    Circle::from("a").area();
}

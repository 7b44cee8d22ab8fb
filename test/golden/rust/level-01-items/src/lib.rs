pub const LIMIT: u32 = 3;
static mut COUNT: u32 = 0;
pub type Id = u32;

#[derive(Clone)]
pub struct Order<T> {
    pub id: Id,
    pub item: T,
}

pub enum State {
    Open,
    Closed(Id),
}

pub trait Priced {
    fn price(&self) -> u32;
}

impl<T> Order<T> {
    pub const FIRST: Id = LIMIT;

    pub fn price(&self) {}
}

impl<T> Priced for &Order<T> {
    fn price(&self) -> u32 {
        1
    }
}

macro_rules! nothing {
    () => {};
}

#[cfg(test)]
mod tests {
    fn fixture() {}

    #[test]
    #[should_panic]
    fn fails() {}
}

pub mod socket;

pub fn open() {
    crate::open();
    self::socket::open();
}

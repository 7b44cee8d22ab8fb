mod net;
#[path = "platform/linux.rs"]
mod system;

pub fn open() {}

pub fn start() {
    net::open();
    net::socket::open();
    system::open();
}

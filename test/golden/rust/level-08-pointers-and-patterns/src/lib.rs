use std::ops::Deref;
use std::sync::{Arc, Mutex};

pub struct Disk;
pub struct Cache;
pub struct Handle(Disk);

impl Disk {
    fn flush(&self) {}
    fn clone(&self) {}
}

impl Cache {
    fn flush(&self) {}
}

impl Deref for Handle {
    type Target = Disk;

    fn deref(&self) -> &Disk {
        &self.0
    }
}

pub enum Store {
    Slow(Arc<Disk>),
    Fast { cache: Mutex<Cache> },
}

fn open() -> std::io::Result<Handle> {
    Ok(Handle(Disk))
}

pub fn run(store: &Store) -> std::io::Result<()> {
    open()?.flush();
    match store {
        Store::Slow(disk) => disk.clone().flush(),
        Store::Fast { cache } => cache.lock().unwrap().flush(),
    }
    Ok(())
}

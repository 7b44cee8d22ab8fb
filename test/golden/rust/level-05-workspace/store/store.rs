mod disk;
pub use disk::save;

pub use self::format::cut as shorten;

pub mod format {
    pub fn format() {}
    pub fn cut() {}
}

pub fn trim() {}
fn round() {}

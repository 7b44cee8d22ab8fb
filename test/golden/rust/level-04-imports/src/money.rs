pub fn format() {}
pub fn round() {}
pub fn read() {}
fn shorten() {}

mod money;
mod text;

use money::*;
use std::fs::read;
use text::{self as words, format::format, *};

pub fn report() {
    format();
    round();
    words::trim();
    shorten();
    let _ = read("a");
}

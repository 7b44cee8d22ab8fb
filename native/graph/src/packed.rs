//! Values that are stored as one compressed blob, and so are always read whole.

use std::cell::RefCell;

use serde::Serialize;
use serde::de::DeserializeOwned;
use zstd::bulk::{Compressor, Decompressor};
use zstd::zstd_safe::get_frame_content_size;

use crate::{Error, Result};

/// Higher ones save a twentieth, and take twice the time.
const LEVEL: i32 = 1;

// Making these costs more than packing a small file does.
thread_local! {
    static COMPRESSOR: RefCell<Compressor<'static>> = RefCell::default();
    static DECOMPRESSOR: RefCell<Decompressor<'static>> = RefCell::default();
}

/// `what` names the value in an error.
pub(crate) fn pack(value: &(impl Serialize + ?Sized), what: &'static str) -> Result<Vec<u8>> {
    let plain = postcard::to_stdvec(value).map_err(|_| Error::Unreadable(what))?;
    let packed = COMPRESSOR.with_borrow_mut(|it| {
        it.set_compression_level(LEVEL)?;
        it.include_checksum(true)?;
        it.compress(&plain)
    });
    packed.map_err(|_| Error::Unreadable(what))
}

pub(crate) fn unpack<T: DeserializeOwned>(packed: &[u8], what: &'static str) -> Result<T> {
    let read = || {
        // A damaged blob may claim any size.
        let size = u32::try_from(get_frame_content_size(packed).ok()??).ok()?;
        let plain = DECOMPRESSOR.with_borrow_mut(|it| it.decompress(packed, size as usize)).ok()?;
        postcard::from_bytes(&plain).ok()
    };
    read().ok_or(Error::Unreadable(what))
}

//! The allocator, for the binary and the addon alike. The system's makes indexing a tenth slower.

use std::sync::Once;

use libmimalloc_sys::{mi_calloc, mi_free, mi_malloc, mi_realloc};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Makes the parser use it too.
///
/// # Safety
///
/// Nothing may have been parsed before the first call.
pub unsafe fn share_allocator() {
    static ONCE: Once = Once::new();
    let allocator = tree_sitter::Allocator {
        malloc: mi_malloc,
        calloc: mi_calloc,
        realloc: mi_realloc,
        free: mi_free,
    };
    // SAFETY: the four are one family, and the caller vouches that tree-sitter holds no memory yet.
    ONCE.call_once(|| unsafe { tree_sitter::set_allocator(Some(allocator)) });
}

//! Rust: paths name the items of modules, and `impl` blocks apart from a type hold its methods.

pub(super) mod blocks;
pub(super) mod calls;
pub(super) mod impls;
pub(super) mod items;
pub(super) mod paths;
pub(super) mod values;

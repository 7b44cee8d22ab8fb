//! C#: extension methods, partial classes, and types that differ only in their number of type
//! parameters. Overloads are chosen in `overloading`.

pub(super) mod arity;
pub(super) mod extensions;
pub(super) mod partial_classes;

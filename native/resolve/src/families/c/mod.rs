//! C and C++: an include pastes in a file's text, and a declaration stands for a definition in
//! any file. Overloads are chosen in `overloading`.

pub(super) mod constness;
pub(super) mod includes;
pub(super) mod linking;
pub(super) mod relations;

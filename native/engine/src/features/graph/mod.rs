//! Questions about the code: what a symbol is, what depends on it, and what a change touches.

pub mod ages;
pub mod blast;
mod changed_parts;
pub mod fields;
pub mod find;
mod find_parts;
pub mod impact;
pub mod navigate;
pub mod nodes;
pub mod packages;
pub mod routes;
pub mod test_selection;
mod tests_to_run;
mod touching;
mod untraced;

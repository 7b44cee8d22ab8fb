//! Rust's frameworks, in the order in which they read a file.

mod axum;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[&axum::AXUM, &crate::web::clients::CLIENTS];

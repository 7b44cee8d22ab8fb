//! Rust's frameworks, in the order in which they read a file.

mod axum;
mod utoipa;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[&axum::AXUM, &utoipa::UTOIPA, &crate::web::clients::CLIENTS];

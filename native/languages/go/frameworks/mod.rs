//! Go's frameworks, in the order in which they read a file.

mod chi;
mod gin;
mod gorm;
mod net_http;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] =
    &[&gin::GIN, &chi::CHI, &net_http::NET_HTTP, &gorm::GORM, &crate::web::clients::CLIENTS];

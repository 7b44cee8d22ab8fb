//! Ruby's frameworks, in the order in which they read a file.

mod rails;
mod rails_routes;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] =
    &[&rails_routes::RAILS_ROUTES, &rails::RAILS, &crate::web::clients::CLIENTS];

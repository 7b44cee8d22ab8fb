//! The frameworks of C#, in the order in which they read a file.

mod controllers;
mod endpoints;
mod route_names;
mod services;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[
    &controllers::CONTROLLERS,
    &endpoints::ENDPOINTS,
    &route_names::ROUTE_NAMES,
    &services::SERVICES,
    &crate::web::clients::CLIENTS,
];

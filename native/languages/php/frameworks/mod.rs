//! PHP's frameworks, in the order in which they read a file.

mod laravel;
mod laravel_kernel;
mod laravel_routes;
mod symfony;
mod wordpress;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] =
    &[&laravel::LARAVEL, &symfony::SYMFONY, &wordpress::WORDPRESS, &crate::web::clients::CLIENTS];

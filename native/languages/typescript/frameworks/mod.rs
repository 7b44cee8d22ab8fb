//! The frameworks of TypeScript and JavaScript, in the order in which they read a file.

mod emitters;
mod express;
mod file_routes;
mod models;
mod nest;
mod next;
mod nuxt;
mod sveltekit;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[
    &nest::NEST,
    &express::EXPRESS,
    &next::NEXT,
    &nuxt::NUXT,
    &sveltekit::SVELTEKIT,
    &emitters::EMITTERS,
    &models::MODELS,
    &crate::web::settings::SETTINGS,
    &crate::web::clients::CLIENTS,
];

//! Python's frameworks, in the order in which they read a file.

mod django;
mod django_urls;
mod fastapi;
mod flask;
mod rest_framework;
mod signals;
mod sqlalchemy;
mod tasks;

use shadowgraph_syntax::wiring::Framework;

pub static ALL: &[&Framework] = &[
    &django::DJANGO,
    &rest_framework::REST_FRAMEWORK,
    &fastapi::FASTAPI,
    &flask::FLASK,
    &signals::SIGNALS,
    &tasks::TASKS,
    &sqlalchemy::SQLALCHEMY,
    &crate::web::settings::SETTINGS,
    &crate::web::clients::CLIENTS,
];

/// Django's `View` answers a request itself, so a mixin has a say only if it is listed first.
pub fn is_view(base: &str) -> bool {
    base.ends_with("View") || base.ends_with("ViewSet")
}

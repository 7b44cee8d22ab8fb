mod tags;

use axum::middleware::from_fn;
use axum::routing::get;
use axum::Router;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

async fn list() {}

async fn add() {}

async fn health() {}

async fn signed_in() {}

fn books() -> Router {
    Router::new().route("/", get(list).post(add)).route_layer(from_fn(signed_in))
}

pub fn app() -> Router {
    Router::new().nest("/books", books()).route("/health", get(health))
}

pub fn documented() -> OpenApiRouter {
    let tags = OpenApiRouter::new().routes(routes!(tags::read, tags::remove));
    OpenApiRouter::new().nest("/v2", tags)
}

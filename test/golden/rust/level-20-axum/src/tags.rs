#[utoipa::path(get, path = "/tags/{name}")]
pub async fn read() {}

#[utoipa::path(
    delete,
    path = "/tags/{name}",
    responses((status = 204, description = "Removed"))
)]
pub async fn remove() {}

#[utoipa::path(get, path = "/unused")]
pub async fn list() {}

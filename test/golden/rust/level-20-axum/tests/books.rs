use axum::http::Request;

#[test]
fn adds() {
    Request::builder().method("POST").uri("/books");
}

#[test]
fn reads_a_tag() {
    Request::get(format!("/v2/tags/{}", "new"));
}

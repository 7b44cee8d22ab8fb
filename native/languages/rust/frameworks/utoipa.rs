//! utoipa, whose attributes are routes once `routes!` has given them to an axum router.

use shadowgraph_syntax::wiring::{Code, Framework, Shape, Wirer};

use crate::web::method_named;

pub static UTOIPA: Framework = Framework { name: "axum", signs: &["utoipa", "routes!("], read };

fn read(wirer: &mut Wirer) {
    // Beside plain routes, the attributes only document them.
    let only_documents = wirer.mentions(".route(") && !wirer.mentions("routes!(");
    for attribute in wirer.all(Shape::Decorator) {
        if attribute.text().starts_with("#[utoipa::path") && !only_documents {
            read_attribute(wirer, attribute);
        }
    }
    for call in wirer.all(Shape::Call) {
        match (call.name(), call.argument(0)) {
            ("with_openapi", Some(_)) => _ = wirer.group(call, None, ""),
            ("routes", Some(listed)) if listed.name() == "routes" => {
                for handler in listed.arguments() {
                    wirer.mount(handler, call.receiver().map(Code::router), handler.router(), "");
                }
                wirer.chain(call);
            }
            _ => {}
        }
    }
}

/// `#[utoipa::path(get, path = "/books/{id}")]`, or the same with `method(get, head)`.
fn read_attribute<'t>(wirer: &mut Wirer<'t>, attribute: Code<'t>) -> Option<()> {
    let handler = attribute.decorated()?;
    let words: String = attribute.text().split_whitespace().collect();
    let (before, after) = words.split_once(",path=\"")?;
    let path = after.split('"').next()?;
    for method in before.split(|each: char| !each.is_alphabetic()).filter_map(method_named) {
        let route = wirer.route(attribute, Some(method), path);
        (route.router, route.needs_mount) = (Some(handler.router()), true);
    }
    Some(())
}

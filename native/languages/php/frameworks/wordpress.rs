//! WordPress's actions and filters.

use shadowgraph_syntax::wiring::{Channel, Code, Framework, Pointer, Shape, Wirer};

pub static WORDPRESS: Framework = Framework {
    name: "wordpress",
    signs: &["add_action(", "add_filter(", "do_action(", "apply_filters("],
    read,
};

fn read(wirer: &mut Wirer) {
    for call in wirer.all(Shape::Call) {
        match (call.name(), &*call.arguments()) {
            ("do_action" | "apply_filters", [name, ..]) => {
                wirer.send(call, Channel::Name(name.template()))
            }
            ("add_action" | "add_filter", &[name, listener, ..]) => {
                let pointer = callback(listener).unwrap_or(listener.declared());
                wirer.listen_with(call, Channel::Name(name.template()), pointer);
            }
            _ => {}
        }
    }
}

fn callback(code: Code) -> Option<Pointer> {
    match *code.elements() {
        [object, method] if object.text() == "$this" => {
            Some(code.enclosing(Shape::Class)?.member(&method.string()?))
        }
        [class, method] => Some(class.member(&method.string()?)),
        [function] => Some(Pointer::Named { class: String::new(), member: function.string()? }),
        _ => None,
    }
}

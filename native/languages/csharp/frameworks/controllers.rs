//! ASP.NET's controllers, and the models of its pages.

use shadowgraph_syntax::wiring::{Code, Framework, Guard, Guarded, Router, Shape, Template, Wirer};

use crate::web::{METHODS, method_named};

pub static CONTROLLERS: Framework =
    Framework { name: "aspnet", signs: &["Controller", "[Http", "PageModel"], read };

const GUARDS: [&str; 4] = ["Authorize", "ServiceFilter", "TypeFilter", "ValidateAntiForgeryToken"];

fn read(wirer: &mut Wirer) {
    for class in wirer.all(Shape::Class) {
        read_guards(wirer, class);
        if class.extends(|base| base == "PageModel") {
            read_page(wirer, class);
        } else {
            read_controller(wirer, class);
        }
    }
}

fn read_controller<'t>(wirer: &mut Wirer<'t>, class: Code<'t>) {
    let prefixes: Vec<Code> =
        class.decorators().filter(|it| it.is_named(&["Route", "RoutePrefix"])).collect();
    let is_controller =
        class.name().ends_with("Controller") && class.extends(|base| base.contains("Controller"));
    // Without attributes, the usual convention gives each public method a route.
    let is_conventional = prefixes.is_empty() && class.extends(|base| base == "Controller");
    for prefix in &prefixes {
        wirer.mount(*prefix, None, class.router(), template_of(*prefix).unwrap_or_default());
    }
    if prefixes.is_empty() && is_controller {
        wirer.mount(class, Some(Router::Base(class.spot())), class.router(), "");
    }
    let name = class.name().trim_end_matches("Controller");
    let has_actions_in_path = prefixes.iter().any(|it| it.text().contains("[action]"));
    for action in class.members(Shape::Function) {
        let verbs = action
            .decorators()
            .filter_map(|it| Some((it, method_named(it.name().strip_prefix("Http")?)?)));
        let mut routes: Vec<_> = verbs.map(|(at, method)| (at, Some(method))).collect();
        let shared = action.decorator(&["Route"]);
        let is_plain = action.header().contains("public ")
            && !action.header().contains("override ")
            && !action.header().contains("NonAction");
        if routes.is_empty()
            && (shared.is_some() || is_plain && (is_conventional || has_actions_in_path))
        {
            routes.push((shared.unwrap_or(action), None));
        }
        let action_name = action.name().trim_end_matches("Async");
        for (at, method) in routes.iter().copied() {
            let own =
                Some(at).filter(|it| *it != action).into_iter().chain(shared).find_map(template_of);
            let is_absolute = own.as_ref().is_some_and(|it| it.outline().starts_with(['/', '~']));
            let usual = if is_conventional { "[controller]/[action]/{id?}" } else { "" };
            let path = own.unwrap_or(usual.into()).map_text(|text| {
                text.trim_start_matches('~')
                    .replace("[controller]", name)
                    .replace("[action]", action_name)
            });
            let route = wirer.route(at, method, path);
            route.router = (!is_absolute).then(|| class.router());
            route.name = at.option("Name").and_then(Code::string);
            let tokens =
                [("[controller]", name), ("[Controller]", name), ("[action]", action_name)];
            route.tokens = tokens.map(|(token, text)| (token.to_owned(), text.to_owned())).into();
        }
        if !routes.is_empty() {
            read_guards(wirer, action);
        }
    }
}

/// `OnGet` and `OnPostDelete` serve the path of their file under `Pages`.
fn read_page<'t>(wirer: &mut Wirer<'t>, class: Code<'t>) {
    let Some((before, page)) = wirer.path.rsplit_once("Pages/") else { return };
    let area = before.split_once("Areas/").map_or("", |(_, area)| area);
    let path =
        format!("{area}{}", page.split('.').next().unwrap_or_default().trim_end_matches("Index"));
    for handler in class.members(Shape::Function) {
        let name = handler.name().to_ascii_lowercase();
        let rest = name.strip_prefix("on").unwrap_or_default();
        if let Some(method) = METHODS.into_iter().find(|method| rest.starts_with(method)) {
            wirer.route(handler, Some(method), path.clone());
        }
    }
}

fn read_guards<'t>(wirer: &mut Wirer<'t>, on: Code<'t>) {
    for attribute in on.decorators() {
        if attribute.is_named(&GUARDS) {
            let mut guard = attribute.guard();
            guard.code = attribute.argument(0).and_then(Code::pointer).or(guard.code);
            wirer.guard_handler(on, guard);
        } else if attribute.name() == "AllowAnonymous" {
            let everywhere = Guarded::Exempt { only: Vec::new(), except: Vec::new() };
            wirer.guard(on, everywhere, Guard::named("Authorize"));
        }
    }
}

fn template_of(attribute: Code) -> Option<Template> {
    attribute.given(0, "template").map(Code::template)
}

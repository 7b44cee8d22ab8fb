//! Rails' `config/routes.rb`.

use shadowgraph_syntax::wiring::{Code, Framework, Guard, Pointer, Router, Shape, Wirer, paths};

use crate::web::inflection::{class_name, plural, singular};
use crate::web::{method_named, methods_in, root_before};

pub static RAILS_ROUTES: Framework =
    Framework { name: "rails", signs: &["routes.draw", "config/routes/"], read };

/// The action, its methods, whether it is about one item, and the word that ends its path.
const RESOURCE: [(&str, &[&str], bool, &str); 7] = [
    ("index", &["get"], false, ""),
    ("create", &["post"], false, ""),
    ("new", &["get"], false, "new"),
    ("edit", &["get"], true, "edit"),
    ("show", &["get"], true, ""),
    ("update", &["patch", "put"], true, ""),
    ("destroy", &["delete"], true, ""),
];
/// A concern can name itself.
const MAX_DEPTH: usize = 16;

/// What the blocks around a route add to it.
#[derive(Clone, Default)]
struct Scope {
    path: String,
    module: String,
    controller: Option<String>,
    /// A helper is named `before`, then the route's own name, then `after`.
    before: String,
    after: String,
    guards: Vec<Guard>,
    /// Inside `resources`: the scopes of `member` and `collection`.
    sides: Option<Box<(Scope, Scope)>>,
    /// The scope around the outermost resource, if nested ones are shallow.
    shallow: Option<Box<Scope>>,
    depth: usize,
}

fn read(wirer: &mut Wirer) {
    read_block(wirer, wirer.file, &Scope::default());
}

fn read_block<'t>(wirer: &mut Wirer<'t>, block: Code<'t>, scope: &Scope) {
    let scope = Scope { depth: scope.depth + 1, ..scope.clone() };
    let is_direct =
        |call: &Code| call.enclosing(Shape::Call).is_none_or(|outer| !block.contains(outer));
    for call in block.inside(Shape::Call).filter(|it| is_direct(it) && scope.depth < MAX_DEPTH) {
        read_call(wirer, call, &scope);
    }
}

fn read_call<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, scope: &Scope) {
    let first = call.argument(0).and_then(Code::string);
    let inner = match call.name() {
        _ if call.receiver().is_some() => scope.clone(),
        "resources" | "resource" => {
            let names = call.arguments().into_iter().filter_map(Code::string);
            return names.for_each(|name| read_resource(wirer, call, &name, scope));
        }
        "concern" => return,
        "concerns" => return read_concerns(wirer, call.arguments(), scope),
        "draw"
            if let Some((name, root)) = first.as_ref().zip(root_before(wirer.path, "config")) =>
        {
            let file = Router::File(format!("{root}config/routes/{name}.rb"));
            wirer.mount(call, Some(Router::ThisFile), file, scope.path.clone());
            return;
        }
        // `mount Sidekiq::Web => "/jobs"`, or `mount Sidekiq::Web, at: "/jobs"`
        "mount" if let Some((_, path)) = call.pairs().into_iter().find(|it| it.1.is_text()) => {
            let path = call.option("at").unwrap_or(path).string().unwrap_or_default();
            let (parent, path) = (Some(Router::ThisFile), paths::join(&scope.path, &path));
            wirer.hand_over(call, parent, call.router(), path).guards = scope.guards.clone();
            return;
        }
        name if name == "root" || name == "match" || method_named(name).is_some() => {
            // `get :following, :followers`
            for index in 0..call.arguments().len().max(1) {
                if index == 0 || call.argument(index).is_some_and(Code::is_text) {
                    read_route(wirer, call, call.argument(index), scope);
                }
            }
            return;
        }
        "namespace" => scope.within(call, first.as_deref(), first.as_deref()),
        "scope" => scope.within(call, first.as_deref(), None),
        "controller" => Scope { controller: first, ..scope.clone() },
        "member" | "collection" => scope.side(call.name()),
        "shallow" => Scope { shallow: Some(Box::new(scope.clone())), ..scope.clone() },
        "authenticate" | "authenticated" => {
            let guard =
                Guard::named(format!("{} {}", call.name(), first.unwrap_or_default()).trim());
            Scope { guards: [scope.guards.clone(), vec![guard]].concat(), ..scope.clone() }
        }
        _ => scope.clone(),
    };
    call.block().into_iter().for_each(|block| read_block(wirer, block, &inner));
}

fn read_route<'t>(
    wirer: &mut Wirer<'t>,
    call: Code<'t>,
    given: Option<Code<'t>>,
    scope: &Scope,
) -> Option<()> {
    let scope = option(call, "on").map_or(scope.clone(), |side| scope.side(&side));
    // `get "/books" => "books#index"`
    let arrow = call.pairs().into_iter().find(|(key, _)| key.text().starts_with(['"', '\'']));
    let (path, target) = match (call.name(), given) {
        ("root", target) => (String::new(), target.or(call.option("to"))),
        (_, Some(path)) => (path.template().outline(), call.option("to")),
        (_, None) => (arrow?.0.template().outline(), Some(arrow?.1)),
    };
    let word = path.trim_matches('/').replace('-', "_");
    let is_plain = word.chars().all(|each| each.is_alphanumeric() || "_/".contains(each));
    let own_name = match call.name() {
        "root" => Some("root".to_owned()),
        _ => is_plain.then(|| word.replace('/', "_")),
    };
    let written = target.and_then(Code::string);
    let (folder, last) = word.rsplit_once('/').unwrap_or(("", &word));
    let handler = match written.as_deref().map(|it| it.rsplit_once('#').unwrap_or(("", it))) {
        Some(("", action)) => scope.controller.clone().map(|it| (it, action.to_owned())),
        Some((controller, action)) => Some((controller.to_owned(), action.to_owned())),
        None if target.is_some() => None,
        None => {
            let controller = option(call, "controller").or(scope.controller.clone());
            Some((
                controller.unwrap_or(folder.to_owned()),
                option(call, "action").unwrap_or(last.to_owned()),
            ))
        }
    };
    let methods = match call.name() {
        "match" => methods_in(call.option("via"), None),
        name => vec![method_named(name).or(Some("get"))],
    };
    let name = option(call, "as").or(own_name).map(|own| scope.helper(&own));
    let path = paths::join(&scope.path, &option(call, "path").unwrap_or(path));
    for method in methods {
        add(wirer, call, &scope, (method, &path), name.clone(), handler.clone());
    }
    Some(())
}

fn read_resource<'t>(wirer: &mut Wirer<'t>, call: Code<'t>, name: &str, outer: &Scope) {
    let is_single = call.name() == "resource";
    let controller = option(call, "controller")
        .unwrap_or_else(|| if is_single { plural(name) } else { name.to_owned() });
    let (segment, many) = (
        option(call, "path").unwrap_or(name.to_owned()),
        option(call, "as").unwrap_or(name.to_owned()),
    );
    let one = if is_single { many.clone() } else { singular(&many) };
    let many = if one == many && !is_single { many + "_index" } else { many };
    let parameter = option(call, "param").unwrap_or("id".to_owned());
    let is_shallow = call.option("shallow").is_some_and(|it| it.text() == "true");
    let shallow = outer.shallow.clone().or(is_shallow.then(|| Box::new(outer.top())));
    let module = paths::join(&outer.module, &option(call, "module").unwrap_or_default());
    let base = Scope {
        controller: Some(controller.clone()),
        module,
        sides: None,
        shallow,
        ..outer.clone()
    };
    let at = |around: &Scope, parameter: &str, word: &str| Scope {
        path: paths::join(
            &paths::join(&around.path, &segment),
            if is_single { "" } else { parameter },
        ),
        before: String::new(),
        after: joined([&around.before, word]),
        ..base.clone()
    };
    let item_parent = base.shallow.as_deref().filter(|_| !is_single).unwrap_or(outer);
    let (member, collection) =
        (at(item_parent, &format!(":{parameter}"), &one), at(outer, "", &many));
    let listed = |key| call.option(key).map(Code::strings);
    for (action, methods, is_item, word) in RESOURCE {
        let is_listed = |names: Vec<String>| names.iter().any(|it| it == action);
        if listed("except").is_some_and(is_listed)
            || !listed("only").is_none_or(is_listed)
            || is_single && action == "index"
        {
            continue;
        }
        let scope = if is_item { &member } else { &collection };
        let helper =
            if action == "new" { joined([word, &outer.before, &one]) } else { scope.helper(word) };
        for method in methods {
            let handler = Some((controller.clone(), action.to_owned()));
            add(
                wirer,
                call,
                scope,
                (Some(method), &paths::join(&scope.path, word)),
                Some(helper.clone()),
                handler,
            );
        }
    }
    let nested = at(item_parent, &format!(":{one}_{parameter}"), &one);
    let nested = Scope {
        before: nested.after.clone(),
        after: String::new(),
        sides: Some(Box::new((member, collection))),
        ..nested
    };
    read_concerns(wirer, Vec::from_iter(call.option("concerns")), &nested);
    call.block().into_iter().for_each(|block| read_block(wirer, block, &nested));
}

fn read_concerns<'t>(wirer: &mut Wirer<'t>, names: Vec<Code<'t>>, scope: &Scope) {
    for name in names.into_iter().flat_map(Code::strings) {
        let is_it = |it: &Code| {
            it.name() == "concern" && it.argument(0).and_then(Code::string).as_ref() == Some(&name)
        };
        let block = wirer.file.inside(Shape::Call).find(is_it).and_then(Code::block);
        block.into_iter().for_each(|block| read_block(wirer, block, scope));
    }
}

fn add<'t>(
    wirer: &mut Wirer<'t>,
    call: Code<'t>,
    scope: &Scope,
    (method, path): (Option<&str>, &str),
    name: Option<String>,
    handler: Option<(String, String)>,
) {
    let root = root_before(wirer.path, "config").unwrap_or_default();
    let route = wirer.route(call, method, path);
    (route.router, route.name, route.guards) = (Some(Router::ThisFile), name, scope.guards.clone());
    let Some((controller, member)) = handler else { return };
    let module = if controller.starts_with('/') { "" } else { &scope.module };
    let controller = paths::join(module, &controller).trim_start_matches('/').to_owned();
    route.extras.push(Pointer::File(format!("{root}app/views/{controller}/{member}.html.erb")));
    route.handlers.push(Pointer::Named { class: class_name(&controller) + "Controller", member });
}

impl Scope {
    /// `usual` is the module and the name that a namespace gives.
    fn within(&self, call: Code, path: Option<&str>, usual: Option<&str>) -> Self {
        let given = |key, usual: Option<&str>| {
            option(call, key).or(usual.map(str::to_owned)).unwrap_or_default()
        };
        Self {
            path: paths::join(&self.path, &given("path", path)),
            module: paths::join(&self.module, &given("module", usual)),
            before: joined([&self.before, &given("as", usual)]),
            controller: option(call, "controller").or(self.controller.clone()),
            ..self.clone()
        }
    }

    fn side(&self, name: &str) -> Self {
        match (self.sides.as_deref(), name) {
            (Some((member, _)), "member") => member.clone(),
            (Some((_, collection)), _) => collection.clone(),
            (None, _) => self.clone(),
        }
    }

    /// Without the resource that it is nested in.
    fn top(&self) -> Self {
        let Some((_, collection)) = self.sides.as_deref() else { return self.clone() };
        let cut =
            |text: &str, separator| text.rsplit_once(separator).map_or("", |it| it.0).to_owned();
        Self { path: cut(&collection.path, '/'), before: cut(&self.before, '_'), ..self.clone() }
    }

    fn helper(&self, own: &str) -> String {
        joined([&self.before, own, &self.after])
    }
}

fn option(call: Code, key: &str) -> Option<String> {
    call.option(key)?.string()
}

fn joined<const N: usize>(words: [&str; N]) -> String {
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

//! Next.js, with its app router and its pages.

use shadowgraph_syntax::wiring::{Framework, Wirer};

use super::file_routes::{add_export, add_method_exports, export, path_of, stem_under};

pub static NEXT: Framework =
    Framework { name: "next", signs: &["/route.", "/page.", "pages/"], read };

/// Other frameworks have a folder of pages too.
const PAGE_SIGNS: [&str; 5] =
    ["\"next", "'next", "getServerSideProps", "getStaticProps", "NextPage"];
const LOADERS: [&str; 4] =
    ["getServerSideProps", "getStaticProps", "generateMetadata", "generateStaticParams"];

fn read(wirer: &mut Wirer) {
    let in_app =
        stem_under(wirer.path, "app").map(|stem| stem.rsplit_once('/').unwrap_or(("", stem)));
    match (in_app, stem_under(wirer.path, "pages")) {
        (Some((folders, "route")), _) => add_method_exports(wirer, &path_of(folders)),
        (Some((folders, "page")), _) => add_page(wirer, Some("get"), &path_of(folders)),
        (_, Some(stem))
            if stem.starts_with('_') || stem.contains(".test") || wirer.path.ends_with(".vue") => {}
        (_, Some(stem)) if stem.starts_with("api/") => add_page(wirer, None, &path_of(stem)),
        (_, Some(stem)) if PAGE_SIGNS.iter().any(|sign| wirer.mentions(sign)) => {
            add_page(wirer, Some("get"), &path_of(stem))
        }
        _ => {}
    }
}

fn add_page(wirer: &mut Wirer, method: Option<&str>, path: &str) {
    let loaders: Vec<_> = LOADERS.iter().filter_map(|name| export(wirer, name)).collect();
    if let Some(page) = export(wirer, "default") {
        add_export(wirer, page, method, path)
            .extras
            .extend(loaders.into_iter().map(|it| it.declared()));
    }
}

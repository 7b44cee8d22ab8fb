//! Nuxt: the routes of its server, and its pages.

use shadowgraph_syntax::wiring::{Framework, Wirer};

use super::file_routes::{add_export, export, path_of, stem_under};
use crate::web::method_named;

pub static NUXT: Framework =
    Framework { name: "nuxt", signs: &["server/api/", "server/routes/", "pages/"], read };

fn read(wirer: &mut Wirer) {
    let served = stem_under(wirer.path, "server")
        .and_then(|stem| stem.strip_prefix("routes/").or(stem.starts_with("api/").then_some(stem)));
    // Vue applications that list their routes by hand keep their pages under `src`.
    let is_page = wirer.path.ends_with(".vue") && !wirer.path.contains("src/");
    if let Some(stem) = served.filter(|_| wirer.mentions("ventHandler"))
        && let Some(handler) = export(wirer, "default")
    {
        let with_method =
            stem.rsplit_once('.').and_then(|(rest, it)| Some((rest, method_named(it)?)));
        let (stem, method) = with_method.map_or((stem, None), |(rest, it)| (rest, Some(it)));
        add_export(wirer, handler, method, &path_of(stem));
    } else if let Some(stem) = stem_under(wirer.path, "pages").filter(|_| is_page) {
        // Nuxt 2 writes a parameter as `_id`.
        wirer.route(wirer.file, Some("get"), path_of(stem).replace("/_", "/:"));
    }
}

//! SvelteKit.

use shadowgraph_syntax::wiring::{Framework, Wirer};

use super::file_routes::{add_export, add_method_exports, export, path_of, stem_under};

pub static SVELTEKIT: Framework =
    Framework { name: "sveltekit", signs: &["/+server.", "/+page"], read };

fn read(wirer: &mut Wirer) {
    let Some(stem) = stem_under(wirer.path, "routes") else { return };
    let (folders, name) = stem.rsplit_once('/').unwrap_or(("", stem));
    let path = path_of(folders);
    if name == "+server" {
        add_method_exports(wirer, &path);
    } else if name.starts_with("+page") && wirer.path.ends_with(".svelte") {
        wirer.route(wirer.file, Some("get"), path);
    } else if name == "+page" || name == "+page.server" {
        for (name, method) in [("load", "get"), ("actions", "post")] {
            if let Some(handler) = export(wirer, name) {
                add_export(wirer, handler, Some(method), &path);
            }
        }
    }
}

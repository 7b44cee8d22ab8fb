//! Vue, Svelte and Astro components. Each is transcribed as its scripts, and then one nameless
//! function that holds the code of its markup, so that this code belongs to the file's top level.

mod astro;
mod code;
mod pug;
mod svelte;
mod tags;
mod template;
mod vue;

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::Mending;

use super::TSX;
use crate::definition::data_file;
use crate::{DataFile, Definition, Host};

const EXTRACT: DataFile = data_file!("typescript/components/extract.scm");

const HOST: Host = Host {
    transcribe: vue::transcribe,
    extract: &[EXTRACT],
    fingerprint: &[data_file!("typescript/components/fingerprint-1.scm")],
    plain_scheme: None,
};

pub const VUE: Definition = Definition {
    name: "vue",
    extensions: &["vue"],
    host: Some(Host {
        extract: &[data_file!("typescript/components/vue-options.scm"), EXTRACT],
        ..HOST
    }),
    mend,
    ..TSX
};

pub const SVELTE: Definition = Definition {
    name: "svelte",
    extensions: &["svelte"],
    host: Some(Host { transcribe: svelte::transcribe, ..HOST }),
    ..VUE
};

pub const ASTRO: Definition = Definition {
    name: "astro",
    extensions: &["astro"],
    host: Some(Host { transcribe: astro::transcribe, ..HOST }),
    ..VUE
};

pub fn is_component(path: &str) -> bool {
    let Some((_, extension)) = path.rsplit_once('.') else { return false };
    ["vue", "svelte", "astro"].iter().any(|each| each.eq_ignore_ascii_case(extension))
}

/// One grammar reads all scripts, and it takes the cast in `<Cart>value` for an element.
fn mend(mending: &mut Mending) {
    static CAST: LazyLock<Regex> = LazyLock::new(|| {
        let name = "[[:alpha:]][[:word:].]+";
        let pattern = format!(r"(?:[=(,:\[?&|>]|return)\s*(<({name})(?:<[^<>]*>|[^<>=/\n])*>)");
        Regex::new(&pattern).expect("the pattern is valid")
    });
    super::mend::mend(mending);
    let text = mending.text();
    for found in CAST.captures_iter(text) {
        if let Some(cast) = found.get(1).filter(|_| !text.contains(&format!("</{}>", &found[2]))) {
            mending.replace(cast.range(), "");
        }
    }
}

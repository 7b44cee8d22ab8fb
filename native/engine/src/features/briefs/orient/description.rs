//! What a project says that it is, in a manifest or its README.

use shadowgraph_notes::RepoPath;

use super::manifests::read_manifest;
use crate::base::documents;
use crate::base::prose::{Form, Paragraph};
use crate::view::View;

const MAX_DESCRIPTION_BYTES: usize = 200;
const MIN_DESCRIPTION_WORDS: usize = 4;

pub fn describe_project(view: &View) -> Option<String> {
    let packagings = view.project.languages.packagings();
    let stated = packagings.iter().find_map(|(_, packaging)| {
        let manifest = read_manifest(view, &RepoPath::new(packaging.manifest)?);
        let mut texts =
            packaging.descriptions.iter().filter_map(|it| manifest.pointer(it)?.as_str());
        texts.find(|text| !text.trim().is_empty()).map(str::to_owned)
    });
    let readme = || {
        let path = view.listing?.all.iter().find(|path| {
            let stem = path.as_str().split('.').next();
            stem.is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        })?;
        first_prose(path, view.text(path).ok()?.as_str())
    };
    let in_source = || {
        packagings.iter().find_map(|(_, packaging)| {
            let (file, read_prose) = packaging.described_in?;
            let path = RepoPath::new(file)?;
            first_prose(&path, &read_prose(view.text(&path).ok()?.as_str())?)
        })
    };
    Some(first_sentence(&stated.or_else(readme).or_else(in_source)?))
}

/// The first paragraph that is not a heading, a badge, markup or code.
fn first_prose(path: &RepoPath, text: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let is_prose = |each: &Paragraph| {
        let line = lines.get(each.offset as usize).unwrap_or(&"").replace("**", "");
        each.form == Form::Plain
            && !line.starts_with("  ")
            && line.trim_start().starts_with(char::is_alphabetic)
            && each.text.split_whitespace().count() >= MIN_DESCRIPTION_WORDS
    };
    let first = documents::paragraphs(path, text).into_iter().find(is_prose)?;
    Some(first.text.replace("**", ""))
}

fn first_sentence(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim_end();
    match sentence.len() > MAX_DESCRIPTION_BYTES {
        true => format!("{}…", &sentence[..sentence.floor_char_boundary(MAX_DESCRIPTION_BYTES)]),
        false => sentence.to_owned(),
    }
}

//! What a project says that it is, in a manifest or its README.

use shadowgraph_notes::RepoPath;

use super::manifests::read_manifest;
use crate::view::View;

const MAX_DESCRIPTION_BYTES: usize = 200;
const MIN_DESCRIPTION_WORDS: usize = 4;

pub fn describe_project(view: &View) -> Option<String> {
    let fields = [
        ("pyproject.toml", "/project/description"),
        ("pyproject.toml", "/tool/poetry/description"),
        ("package.json", "/description"),
        ("Cargo.toml", "/package/description"),
    ];
    let stated = fields.into_iter().find_map(|(file, pointer)| {
        let manifest = read_manifest(view, &RepoPath::new(file)?);
        Some(manifest.pointer(pointer)?.as_str()?.to_owned()).filter(|text| !text.trim().is_empty())
    });
    let readme = || {
        let mut files = view.listing?.all.iter();
        let path = files.find(|path| {
            let stem = path.as_str().split('.').next();
            stem.is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        })?;
        first_prose(view.text(path).ok()?.as_str())
    };
    let package_comment = || {
        let text = view.text(&RepoPath::new("doc.go")?).ok()?;
        let above = text.as_str().split("\npackage ").next()?.rsplit("\n\n//").next()?;
        first_prose(&above.replace("\n//", "\n").trim_start_matches(['/', '*']).replace("*/", ""))
    };
    Some(first_sentence(&stated.or_else(readme).or_else(package_comment)?))
}

/// The first paragraph that is not a heading, a badge, markup or code.
fn first_prose(text: &str) -> Option<String> {
    let is_rule = |line: &&str| line.len() > 2 && line.chars().all(|each| "=-~*".contains(each));
    let outside_fences: Vec<&str> = text.split("```").step_by(2).flat_map(str::lines).collect();
    let is_break = |line: &&str| line.trim().is_empty() || line.starts_with('#');
    let mut paragraphs = outside_fences.split(is_break).filter(|lines| !lines.iter().any(is_rule));
    paragraphs.find_map(|lines| {
        let text = lines.join(" ").replace("**", "");
        let is_prose = !text.starts_with("  ")
            && text.trim_start().starts_with(char::is_alphabetic)
            && text.split_whitespace().count() >= MIN_DESCRIPTION_WORDS;
        is_prose.then_some(text)
    })
}

fn first_sentence(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim_end();
    match sentence.len() > MAX_DESCRIPTION_BYTES {
        true => format!("{}…", &sentence[..sentence.floor_char_boundary(MAX_DESCRIPTION_BYTES)]),
        false => sentence.to_owned(),
    }
}

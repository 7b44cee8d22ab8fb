//! What a project says that it is, in a manifest or its README.

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_notes::RepoPath;

use super::manifests::read_manifest;
use crate::base::documents;
use crate::base::prose::{Form, Paragraph, pattern};
use crate::view::View;

const MAX_DESCRIPTION_BYTES: usize = 200;
const MIN_DESCRIPTION_WORDS: usize = 4;
const MIN_TITLE_WORDS: usize = 3;

/// What a project generator leaves, and what tells the reader to do something.
static BOILERPLATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)bootstrapped with|(was|been) (generated|created|scaffolded) (with|using|by)",
        r"|^This README|^This template (provides|should help)|^Everything you need to build",
        r"|skeleton application for|^The Laravel Framework\.|^Laravel is a |starter repository",
        r"|^Add your description|^A progressive Node|^Getting started|^TODO|^Demo project for",
        r"|^(Click|Clone|Install|Run|See|Read|Please|Check out|Look at|Visit|First,|Make sure) ",
    ))
});

/// The heading of a section that says what the project is.
static ABOUT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^\W*(about|overview|intro|description|summary|what('s| is))"));

static IMAGE: LazyLock<Regex> = LazyLock::new(|| pattern(r"!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])"));
static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\B\[([^\]]*)\](\([^)]*\)|\[[^\]]*\])?"));

pub fn describe_project(view: &View) -> Option<String> {
    let packagings = view.project.languages.packagings();
    let stated = packagings.iter().find_map(|(_, packaging)| {
        let manifest = read_manifest(view, &RepoPath::new(packaging.manifest)?);
        let mut texts =
            packaging.descriptions.iter().filter_map(|it| manifest.pointer(it)?.as_str());
        texts
            .find(|text| !text.trim().is_empty() && !BOILERPLATE.is_match(text))
            .map(without_markup)
    });
    let readme = || {
        let path = view.listing?.all.iter().find(|path| {
            let stem = path.as_str().split('.').next();
            stem.is_some_and(|stem| stem.eq_ignore_ascii_case("readme"))
        })?;
        introduction(path, view.text(path).ok()?.as_str())
    };
    let in_source = || {
        packagings.iter().find_map(|(_, packaging)| {
            let (file, read_prose) = packaging.described_in?;
            let path = RepoPath::new(file)?;
            introduction(&path, &read_prose(view.text(&path).ok()?.as_str())?)
        })
    };
    Some(first_sentence(&stated.or_else(readme).or_else(in_source)?))
}

/// The first prose under the title or in a section about the project, or else the title.
fn introduction(path: &RepoPath, text: &str) -> Option<String> {
    let lines: Vec<&str> = text.lines().collect();
    let (mut title, mut is_about) = (None, true);
    for paragraph in documents::paragraphs(path, text) {
        let line = lines.get(paragraph.offset as usize).unwrap_or(&"");
        let words = without_markup(&paragraph.text);
        // A heading in a quotation is a tagline.
        let is_tagline = paragraph.is_heading() && line.starts_with('>');
        if paragraph.is_heading() && !is_tagline {
            let names_project = title.as_ref().is_some_and(|it: &String| it.is_empty());
            is_about = title.is_none() || names_project || ABOUT.is_match(&words);
            is_about &= !BOILERPLATE.is_match(&words) || title.is_none();
            title = title.filter(|_| !names_project).or(Some(words));
        } else if is_about && (is_tagline || is_prose(&paragraph, line)) && describes(&words) {
            return Some(words);
        }
    }
    let is_long = |it: &String| {
        it.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic)).count()
            >= MIN_TITLE_WORDS
    };
    title.filter(|it| is_long(it) && !it.contains(" + ") && !BOILERPLATE.is_match(it))
}

/// Not a list, a row of badges or links, markup or code.
fn is_prose(paragraph: &Paragraph, first_line: &str) -> bool {
    let line = first_line.replace("**", "");
    let unlinked = LINK.replace_all(&IMAGE.replace_all(&paragraph.text, ""), "").into_owned();
    let is_word = |word: &&str| word.starts_with(char::is_alphabetic);
    paragraph.form == Form::Plain
        && !line.starts_with("  ")
        && line
            .trim_start()
            .starts_with(|first: char| first.is_alphabetic() || "[`".contains(first))
        && unlinked.split_whitespace().filter(is_word).count() >= MIN_DESCRIPTION_WORDS - 1
}

fn describes(words: &str) -> bool {
    words.split_whitespace().count() >= MIN_DESCRIPTION_WORDS
        && !BOILERPLATE.is_match(&first_sentence(words))
}

fn without_markup(text: &str) -> String {
    LINK.replace_all(&IMAGE.replace_all(text, ""), "$1").replace("**", "").trim().to_owned()
}

fn first_sentence(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim_end();
    match sentence.len() > MAX_DESCRIPTION_BYTES {
        true => format!("{}…", &sentence[..sentence.floor_char_boundary(MAX_DESCRIPTION_BYTES)]),
        false => sentence.to_owned(),
    }
}

//! Every relative link in the manual and the READMEs leads to a file, and to a heading in it.

use std::fs;
use std::path::{Path, PathBuf};

use regex::Regex;

use crate::repo::{files_under, project_path};

fn pages() -> Vec<PathBuf> {
    let mut pages = files_under(&project_path("docs"));
    pages.extend(["README.md", "CHANGELOG.md"].map(project_path));
    let suites = fs::read_dir(project_path("test")).unwrap();
    pages.extend(suites.map(|suite| suite.unwrap().path().join("README.md")));
    pages.retain(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"));
    pages
}

/// Without its code blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

/// What GitHub calls the page's headings in a link.
fn headings(page: &Path) -> Vec<String> {
    let slug = |title: &str| {
        let title = title.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.replace(|each: char| !each.is_alphanumeric() && !"-_".contains(each), "")
    };
    prose(page).lines().filter(|line| line.starts_with('#')).map(slug).collect()
}

#[test]
fn every_relative_link_leads_somewhere() {
    let link = Regex::new(r"\]\(([^):#]*)(?:#([^)]*))?\)").unwrap();
    let (mut followed, mut broken) = (0, Vec::new());
    for page in pages() {
        for found in link.captures_iter(&prose(&page)) {
            let file = match &found[1] {
                "" => page.clone(),
                path => page.with_file_name(path),
            };
            let has = |heading: regex::Match| headings(&file).contains(&heading.as_str().into());
            if !file.exists() || !found.get(2).is_none_or(has) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
            followed += 1;
        }
    }
    assert!(followed > 0 && broken.is_empty(), "{broken:#?}");
}

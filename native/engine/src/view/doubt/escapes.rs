//! Where a module's members are used without their names: it is handed on as a value, loaded by its
//! name, or asked for a member whose name is computed.

use std::collections::BTreeSet;

use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::facts::{Expr, Facts};
use shadowgraph_syntax::{Occurrence, Role, Settings};

use super::accounting::{Form, Meaning, OpenMention, open_mentions};
use super::occurrences::occurrences;
use super::words;
use crate::Result;
use crate::view::View;
use crate::view::decoded::DecodedFacts;

/// From there it can get into any variable. `module` is the last word of its name.
pub fn escapes(
    view: &View,
    decoded: &DecodedFacts,
    paths: &[&RepoPath],
    module: &str,
) -> Result<Vec<OpenMention>> {
    uses_of(view, decoded, (paths, module), |mention, _| {
        let site = &mention.site;
        mention.form == Form::Loaded
            || site.next_member().is_none() && !site.is_called() && !site.after.starts_with("::")
    })
}

/// As in `getattr(os, name)`, which may be any of its members.
pub fn computed_members(
    view: &View,
    decoded: &DecodedFacts,
    paths: &[&RepoPath],
    module: &str,
) -> Result<Vec<OpenMention>> {
    uses_of(view, decoded, (paths, module), |mention, settings| {
        mention.form == Form::Bare && selects_computed(&mention.site, settings)
    })
}

fn uses_of(
    view: &View,
    decoded: &DecodedFacts,
    (paths, module): (&[&RepoPath], &str),
    is_wanted: impl Fn(&OpenMention, &Settings) -> bool,
) -> Result<Vec<OpenMention>> {
    let mut found = Vec::new();
    for (&path, sites) in paths.iter().zip(occurrences(view, paths, &[module])?) {
        let file = view.files.at(path.as_str()).filter(|it| it.skipped.is_none());
        let Some((file, settings)) = file.zip(view.settings(path)?) else { continue };
        let imports =
            Vec::from_iter(view.graph.imports_of(file.id)?.into_iter().map(|row| row.import));
        let mut imported =
            imports.iter().flat_map(|it| words(&it.specifier).chain(it.item.as_deref()));
        if sites.is_empty() && !imported.any(|word| word == module) {
            continue;
        }
        let facts = decoded.of(view, file.id)?;
        let names = Vec::from_iter(names_for(&facts, module));
        let is_module = |mention: &OpenMention| match (&mention.site.role, mention.form) {
            (Role::Quoted(name), Form::Loaded) => {
                words(name).next_back() == Some(module)
                    && imports.iter().all(|it| it.line != mention.site.at.line)
            }
            (Role::Name, Form::Bare) => stands_for(mention, module),
            _ => false,
        };
        let mentions = open_mentions(view, decoded, &[path], &names)?.into_iter();
        found.extend(mentions.filter(|it| is_module(it) && is_wanted(it, settings)));
    }
    Ok(found)
}

fn names_for<'f>(facts: &'f Facts, module: &'f str) -> BTreeSet<&'f str> {
    let aliases = facts.bindings.iter().filter_map(|binding| {
        let Expr::Import(id) = facts[binding.value?] else { return None };
        let mut taken = facts[id].item.into_iter().chain([facts[id].specifier]);
        taken
            .any(|name| words(facts.name(name)).next_back() == Some(module))
            .then(|| facts.name(binding.name))
    });
    aliases.chain([module]).collect()
}

fn stands_for(
    OpenMention { site, imported, has_namesake, meaning, .. }: &OpenMention,
    module: &str,
) -> bool {
    let is_global = site.word == module && !has_namesake && *meaning == Meaning::Data;
    imported.as_deref().map_or(is_global, |taken| taken == module)
}

/// Whether something other than a literal stands where a string would name one of its members.
fn selects_computed(site: &Occurrence, settings: &Settings) -> bool {
    let Some(end) = site.after.find(['[', '(', '{', ',', '\n']) else { return false };
    let (opening, name) = site.after.split_at(end + 1);
    let selects = |opening: &str| {
        settings.mentions.selects.is_in(&format!("{}{}{opening}", site.before, site.word))
    };
    // In `os.__dict__[name]` the member does the selecting. In `cp.workers[name]` any other would do.
    let is_of_member = site.next_member().is_some_and(|it| selects(&opening.replacen(it, "x", 1)));
    let is_literal = |first: char| first.is_ascii_digit() || "\"':".contains(first);
    let name = name.trim_start();
    let after_string = name.strip_prefix(['"', '\'']).and_then(|it| it.split_once(['"', '\'']));
    let is_joined = after_string.is_some_and(|it| it.1.trim_start().starts_with(['+', '%', '.']));
    selects(opening) && !is_of_member && (is_joined || !name.starts_with(is_literal))
}

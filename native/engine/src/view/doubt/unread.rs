//! Code that is not in the graph, or not all of it, and where it mentions a name.

use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use shadowgraph_graph::FileRecord;
use shadowgraph_languages::unread::{CodeExtent, UnreadLanguage, property_name};
use shadowgraph_notes::RepoPath;
use shadowgraph_syntax::SymbolKind;
use shadowgraph_syntax::facts::Flags;
use shadowgraph_syntax::text::SourceText;

use super::mentions::{Finder, Mention, words};
use super::vocabularies::Sought;
use super::{Inquiry, Names, Subject};
use crate::Result;
use crate::api::{BlindSpot, UnreadCount};
use crate::project::shadow_folder::SHADOW;
use crate::view::symbols::spelling_of;
use crate::view::{OUTSIDE_CONE, View};

/// A file that is too large to parse can still be searched, up to this size.
pub const MAX_SEARCHED_BYTES: u64 = 128 << 20;
/// Each goes on git's command line.
const MAX_NAMES_FOR_GIT: usize = 200;

/// Why the graph may lack what a file says. As text, it follows the file's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap<'w> {
    OtherLanguage(UnreadLanguage),
    OutsideCone,
    Skipped(&'w str),
    Unresolved,
    SyntaxError(u32),
    Installed,
    InSubmodule,
}

pub(super) struct UnreadFile<'w> {
    pub path: &'w RepoPath,
    pub gap: Gap<'w>,
    /// None if it is in a supported language.
    pub other_language: Option<UnreadLanguage>,
}

/// None if the file could not be searched.
type Searched<'n> = Option<Vec<Mention<'n>>>;

impl<'w> Gap<'w> {
    /// None if all of it was read.
    pub fn in_file(file: &'w FileRecord) -> Option<Self> {
        match &file.skipped {
            _ if file.unresolved => Some(Self::Unresolved),
            Some(reason) => Some(Self::Skipped(reason)),
            None => file.problem_line.map(Self::SyntaxError),
        }
    }
}

impl Display for Gap<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OtherLanguage(it) => write!(out, "is {} code, which is not read", it.name),
            Self::OutsideCone => write!(out, "is not seen, because {OUTSIDE_CONE}"),
            Self::Skipped(reason) => write!(out, "is not indexed, because {reason}"),
            Self::Unresolved => write!(out, "takes too long to resolve"),
            Self::SyntaxError(line) => write!(out, "has a syntax error at line {line}"),
            Self::Installed => write!(out, "is in a folder of packages, which is not indexed"),
            Self::InSubmodule => write!(out, "is in a submodule, which is not indexed"),
        }
    }
}

/// The project's files, of any type, that a sparse checkout keeps off the disk.
pub fn absent_files<'w>(view: &View<'w>) -> impl Iterator<Item = &'w RepoPath> + use<'w> {
    let absent = view.listing.into_iter().flat_map(|listing| &listing.outside_cone);
    absent.filter(|path| !path.as_str().split('/').any(|part| part == SHADOW))
}

/// The source files of which nothing is in the graph, the commonest kind first.
pub fn unread_counts(view: &View) -> Vec<UnreadCount> {
    let root = &view.project.root;
    let kind_of = |file: &UnreadFile| match file.gap {
        Gap::OtherLanguage(it) if it.extent == CodeExtent::Whole => Some(it.name),
        Gap::OtherLanguage(it) => {
            let text = SourceText::decode_lossy(&file.read(root)?, false).ok()?;
            (!it.code_in(text.as_str()).is_empty()).then_some(it.name)
        }
        Gap::OutsideCone => Some("outside the sparse checkout"),
        Gap::Skipped(_) => Some("skipped"),
        Gap::Unresolved | Gap::SyntaxError(_) | Gap::Installed | Gap::InSubmodule => None,
    };
    let mut counts: BTreeMap<&str, u32> = BTreeMap::new();
    for kind in unread_files(view).par_iter().filter_map(kind_of).collect::<Vec<_>>() {
        *counts.entry(kind).or_default() += 1;
    }
    let counts = counts.into_iter().map(|(kind, files)| UnreadCount { kind: kind.into(), files });
    let mut counts: Vec<_> = counts.collect();
    counts.sort_by_key(|count| std::cmp::Reverse(count.files));
    counts
}

pub(super) fn blind_spots(view: &View, inquiry: &Inquiry, names: &Names) -> Result<Vec<BlindSpot>> {
    if names.is_empty() {
        return Ok(Vec::new());
    }
    let properties = properties(view, names);
    let mut names: Names = names.clone();
    for (property, subject) in &properties {
        names.entry(property).or_default().push(subject);
    }
    let finder = &Finder::new(names.keys().copied());
    // Of a language that is not read, it is not known which others it can call.
    let families: FxHashSet<_> = names.values().flatten().map(|it| it.family(view)).collect();
    let (mut absent, present): (Vec<_>, Vec<_>) =
        unread_files(view).into_iter().partition(|file| file.gap == Gap::OutsideCone);
    let firsts = Sought::new(&finder.names).first_mentions(view, &present)?;
    let may_use =
        |it: &UnreadFile| it.other_language.is_some() || families.contains(&view.family(it.path));
    absent.retain(may_use);
    let (present, firsts): (Vec<_>, Vec<_>) =
        present.into_iter().zip(firsts).filter(|(file, _)| may_use(file)).unzip();
    let root = &view.project.root;
    let needs_every_line: FxHashSet<&str> = (names.iter())
        .filter(|(name, all)| all.iter().any(|it| it.is_direct) || words(name).next() != Some(name))
        .map(|(name, _)| *name)
        .collect();
    let search = |file: &UnreadFile, first: Vec<_>| {
        let suffices =
            |it: &Mention| file.other_language.is_some() && !needs_every_line.contains(it.name);
        if first.iter().all(suffices) {
            Some(first)
        } else {
            Some(file.search(&file.read(root)?, finder))
        }
    };
    let mut searched: Vec<Searched> =
        present.par_iter().zip(firsts).map(|(file, first)| search(file, first?)).collect();
    searched.extend(search_absent(view, inquiry, &absent, finder));

    let mut spots = Vec::new();
    for (file, mentions) in present.iter().chain(&absent).zip(searched) {
        let (path, reason) = (file.path.as_str(), format!("the file {}", file.gap));
        let Some(mentions) = mentions else {
            let (file, reason) = (path.to_owned(), reason + ", and it was not searched");
            spots.push(BlindSpot { file, line: None, name: None, direct: true, reason });
            continue;
        };
        let can_use = |it: &&&Subject| {
            file.other_language.is_some() || it.family(view) == view.family(file.path)
        };
        let mut listed = FxHashSet::default();
        for Mention { name, line, .. } in unexplained(view, file.path, mentions)? {
            // For a dependent, it is enough to know the file.
            let is_new = |it: &&&Subject| listed.insert((name, it.is_direct.then_some(line)));
            let subject = names[name].iter().find(can_use).filter(is_new);
            spots.extend(subject.map(|subject| subject.spot(name, path, line, &reason)));
        }
    }
    Ok(spots)
}

/// The accessors among the subjects, by their properties. The direct ones come first.
fn properties<'s>(view: &View, names: &Names<'s>) -> Vec<(String, &'s Subject)> {
    let mut properties = Vec::new();
    for (name, subjects) in names {
        let methods =
            subjects.iter().filter(|it| it.version.symbol().name.kind == SymbolKind::Method);
        properties
            .extend(methods.filter_map(|&it| Some((property_name(it.family(view)?, name)?, it))));
    }
    properties.sort_by_key(|(_, subject)| !subject.is_direct);
    properties
}

pub(super) fn unread_files<'w>(view: &View<'w>) -> Vec<UnreadFile<'w>> {
    let partial = view.files.iter().filter_map(|(path, file)| {
        Some(UnreadFile { path, gap: Gap::in_file(file)?, other_language: None })
    });
    let others = view.listing.into_iter().flat_map(|listing| &listing.all).filter_map(|path| {
        let language = UnreadLanguage::of(path.as_str())?;
        let file =
            UnreadFile { path, gap: Gap::OtherLanguage(language), other_language: Some(language) };
        view.files.at(path.as_str()).is_none().then_some(file)
    });
    let absent =
        absent_files(view).filter_map(|path| UnreadFile::if_code(view, path, Gap::OutsideCone));
    partial.chain(others).chain(absent).collect()
}

/// Git says which of the files have any of the names, and only those are read from it.
fn search_absent<'n>(
    view: &View,
    inquiry: &Inquiry,
    files: &[UnreadFile],
    finder: &Finder<'n>,
) -> Vec<Searched<'n>> {
    let git = &view.project.git;
    let is_quick =
        !files.is_empty() && !inquiry.is_hurried && finder.names.len() <= MAX_NAMES_FOR_GIT;
    let candidates = is_quick.then(|| git.staged_with_any(&finder.names)).flatten();
    let mut blobs = candidates.as_ref().and_then(|_| git.blobs().ok());
    let search = |file: &UnreadFile| {
        if !candidates.as_ref()?.contains(file.path) {
            return Some(Vec::new());
        }
        let bytes = blobs.as_mut()?.read(&format!(":./{}", file.path)).ok()??;
        Some(file.search(&bytes, finder))
    };
    files.iter().map(search).collect()
}

/// In a file that was read in part, these are neither a declaration, nor a known use, nor in a
/// symbol that was read whole.
pub(super) fn unexplained<'n>(
    view: &View,
    path: &RepoPath,
    mut mentions: Vec<Mention<'n>>,
) -> Result<Vec<Mention<'n>>> {
    let record = view.files.at(path.as_str()).filter(|_| !mentions.is_empty());
    let Some(record) = record else { return Ok(mentions) };
    let Some(table) = view.saved().table(path)? else { return Ok(mentions) };
    let declared = table.symbols.iter().map(|it| (it.name.simple().to_owned(), it.name_start.line));
    let mut known: FxHashSet<(String, u32)> = declared.collect();
    for edge in view.graph.uses_in(record.id)? {
        known.insert((spelling_of(view, &edge)?, edge.at.line));
    }
    mentions.retain(|&Mention { name, line, .. }| {
        let is_whole = |index: usize| !table.symbols[index].flags.contains(Flags::BROKEN);
        !known.contains(&(name.to_owned(), line))
            && (record.unresolved || !table.symbol_on_line(line).is_some_and(is_whole))
    });
    Ok(mentions)
}

/// The parts are in order, and do not overlap.
pub(super) fn is_within(parts: &[Range<usize>], offset: usize) -> bool {
    let next = parts.get(parts.partition_point(|part| part.end <= offset));
    next.is_some_and(|part| part.contains(&offset))
}

impl<'w> UnreadFile<'w> {
    pub fn if_code(view: &View, path: &'w RepoPath, gap: Gap<'w>) -> Option<Self> {
        let other_language = match view.language(path) {
            Some(_) => None,
            None => Some(UnreadLanguage::of(path.as_str())?),
        };
        Some(Self { path, gap, other_language })
    }

    /// Of a file that is no script, though it might have been, only the start.
    pub fn read(&self, root: &Path) -> Option<Vec<u8>> {
        let path = root.join(self.path.as_str());
        // Opening a pipe would wait for ever, and a link may lead out of the root.
        let size = path.symlink_metadata().ok().filter(|it| it.is_file())?.len();
        let (file, mut bytes) = (File::open(path).ok()?, Vec::new());
        if self.other_language.is_some_and(|it| it.extent == CodeExtent::Script) {
            (&file).take(2).read_to_end(&mut bytes).ok()?;
            if bytes != b"#!" {
                return Some(bytes);
            }
        }
        (size <= MAX_SEARCHED_BYTES).then(|| (&file).read_to_end(&mut bytes).ok())??;
        Some(bytes)
    }

    /// A binary file mentions nothing.
    fn search<'n>(&self, bytes: &[u8], finder: &Finder<'n>) -> Vec<Mention<'n>> {
        let Ok(text) = SourceText::decode_lossy(bytes, false) else { return Vec::new() };
        let mut mentions = finder.mentions(text.as_str());
        if let Some(language) = self.other_language.filter(|_| !mentions.is_empty()) {
            let code = language.code_in(text.as_str());
            mentions.retain(|mention| is_within(&code, mention.offset));
        }
        mentions
    }
}

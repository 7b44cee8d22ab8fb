//! Which pages there are, and where each note stands in them.
//!
//! The pages hold nothing that varies from run to run, so a committed report changes only with the
//! notes.

use std::collections::{BTreeMap, HashSet};

use shadowgraph_engine::api::{
    Anchor, AnchorKind, Note, NoteKind, ReportPage, Session, State, Status,
};
use shadowgraph_engine::concern_of;

use super::entries::Links;
use crate::render::escape::markdown_span as code;
use crate::render::wording::count;

pub const INDEX: &str = "README.md";
const MAX_NAME_LETTERS: usize = 80;

/// Each page's name and title, and whether a note stands there in full. The first that fits has it.
type Topic = (&'static str, &'static str, fn(&Note) -> bool);
const OUT_OF_FORCE: [Topic; 2] = [
    ("archive.md", "Archived notes", |note| note.state == State::Archived),
    ("proposals.md", "Pending proposals", |note| note.state == State::Pending),
];
const TOPICS: [Topic; 5] = [
    ("constraints.md", "Constraints", |note| note.kind == NoteKind::Constraint),
    ("decisions.md", "Decisions", |note| note.kind == NoteKind::Decision),
    ("patterns.md", "Patterns", |note| note.kind == NoteKind::Pattern),
    ("requirements.md", "Requirements", |note| note.kind == NoteKind::Requirement),
    ("general.md", "Thoughts on the whole workspace", |note| note.anchors.is_empty()),
];

pub fn pages(notes: &[Note], sessions: &[Session], to_root: Vec<String>) -> Vec<ReportPage> {
    let active = || notes.iter().filter(|note| note.state == State::Active);
    let mut folders: BTreeMap<&str, BTreeMap<&str, Vec<&Note>>> = BTreeMap::new();
    for (note, anchor) in active().flat_map(|note| note.anchors.iter().map(move |it| (note, it))) {
        let there = folders.entry(folder_of(anchor)).or_default().entry(&anchor.file).or_default();
        there.extend(there.last().is_none_or(|last| last.id != note.id).then_some(note));
    }
    let names = page_names(folders.keys().copied());
    let home = |note: &Note| match OUT_OF_FORCE.iter().chain(&TOPICS).find(|(.., fits)| fits(note))
    {
        Some((name, ..)) => *name,
        None => &names[folder_of(&note.anchors[0])],
    };
    let links = Links::new(notes.iter().map(|note| (note, home(note))), to_root);

    let mut book = Book::default();
    let review: Vec<String> =
        active().filter(|it| needs_review(it)).map(|it| links.item(it)).collect();
    book.add("review.md", "To review", (review.len(), "note"), vec![review.join("\n")]);
    for (name, title, _) in TOPICS.iter().chain(&OUT_OF_FORCE) {
        let entries = Vec::from_iter(
            notes.iter().filter(|it| home(it) == *name).map(|it| links.entry("##", it)),
        );
        book.add(name, title, (entries.len(), "note"), entries);
    }
    let entries: Vec<String> = sessions.iter().map(|session| links.session(session)).collect();
    book.add("sessions.md", "Work sessions", (entries.len(), "session"), entries);
    book.contents.extend((!folders.is_empty()).then(|| "\n## By folder\n".to_owned()));
    for (folder, files) in &folders {
        let mut blocks = Vec::new();
        for (file, notes) in files {
            let is_here =
                |note: &&Note| home(note) == names[folder] && note.file.as_deref() == Some(file);
            let (here, elsewhere): (Vec<&Note>, Vec<&Note>) =
                notes.iter().copied().partition(is_here);
            blocks.push(format!("## {}", code(file)));
            blocks.push(Vec::from_iter(elsewhere.iter().map(|note| links.item(note))).join("\n"));
            blocks.extend(here.iter().map(|note| links.entry("###", note)));
        }
        let ids: HashSet<&String> = files.values().flatten().map(|note| &note.id).collect();
        book.add(&names[folder], &code(&format!("{folder}/")), (ids.len(), "note"), blocks);
    }
    book.bind(&count(active().count(), "active note"))
}

/// The pages so far, and the lines of the index that lead to them.
#[derive(Default)]
struct Book {
    pages: Vec<ReportPage>,
    contents: Vec<String>,
}

impl Book {
    /// A page with nothing on it is left out.
    fn add(
        &mut self,
        name: &str,
        title: &str,
        (size, noun): (usize, &str),
        mut blocks: Vec<String>,
    ) {
        if size > 0 {
            blocks.retain(|block| !block.is_empty());
            let text = format!("# {title}\n\n[All notes]({INDEX})\n\n{}\n", blocks.join("\n\n"));
            self.pages.push(ReportPage { name: name.to_owned(), text });
            self.contents.push(format!("- [{title}]({name}): {}", count(size, noun)));
        }
    }

    fn bind(mut self, total: &str) -> Vec<ReportPage> {
        let contents = self.contents.join("\n");
        let text = format!("# Why the code is as it is\n\n{total}.\n\n{}", contents.trim_start());
        self.pages
            .insert(0, ReportPage { name: INDEX.into(), text: format!("{}\n", text.trim_end()) });
        self.pages
    }
}

fn needs_review(note: &Note) -> bool {
    note.status == Status::Unknown || concern_of(note, note.status).is_some()
}

fn folder_of(anchor: &Anchor) -> &str {
    match anchor.kind {
        AnchorKind::Folder => &anchor.file,
        _ => anchor.file.rsplit_once('/').map_or(".", |(folder, _)| folder),
    }
}

/// Names that are safe, and differ, on every file system.
fn page_names<'f>(folders: impl Iterator<Item = &'f str>) -> BTreeMap<&'f str, String> {
    let mut taken = HashSet::new();
    let name = |folder: &'f str| {
        let words =
            folder.split(|each: char| !each.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let mut stem =
            ["folder"].into_iter().chain(words).collect::<Vec<_>>().join("-").to_lowercase();
        stem.truncate(MAX_NAME_LETTERS);
        let numbered = (2..).map(|number| format!("{stem}-{number}.md"));
        let mut names = std::iter::once(format!("{stem}.md")).chain(numbered);
        (folder, names.find(|name| taken.insert(name.clone())).unwrap_or_default())
    };
    folders.map(name).collect()
}

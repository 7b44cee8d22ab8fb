//! Finds the notes among the earlier ShadowGraph's rows, and what each was about.

use std::collections::BTreeMap;

use jiff::Timestamp;
use rustc_hash::{FxHashMap, FxHashSet};
use sha2::{Digest, Sha256};
use shadowgraph_notes::{Kind, NoteId, NoteRecord, Place, RepoPath};
use shadowgraph_syntax::text::SourceText;
use shadowgraph_syntax::{SymbolKind, SymbolName};

use super::constraints::Constraint;
use super::rows::{Node, Rows};
use crate::Result;
use crate::api::FileProblem;
use crate::features::exchange::location::Location;
use crate::notes::checks::recording::draft_checks;
use crate::notes::drafting::{checked_text, one_line};
use crate::project::Project;

pub struct OldNote {
    pub id: NoteId,
    /// Without anchors.
    pub record: NoteRecord,
    pub remarks: Vec<String>,
    pub(super) links: Vec<Link>,
}

pub(super) enum Link {
    Symbol(OldSymbol),
    Path(Place),
}

pub(super) struct OldSymbol {
    pub file: RepoPath,
    /// With its class, if the stored classes show which that was.
    pub name: SymbolName,
    /// As it was last indexed, without its decorators or `export`.
    pub source: Option<String>,
    pub indexed: Option<Timestamp>,
    pub line: Option<u32>,
    /// The simple names of all that its file declared then.
    pub siblings: FxHashSet<String>,
}

/// Version 2 stored each thought once more, under its topic.
struct TopicCopy<'r> {
    id: &'r str,
    topic: &'r str,
}

impl Rows {
    pub fn notes(
        &self,
        project: &Project,
        file: &Location,
    ) -> Vec<std::result::Result<OldNote, FileProblem>> {
        let is_note = |node: &Node| matches!(&*node.kind, "THOUGHT" | "REQUIREMENT" | "CONSTRAINT");
        let all = || self.nodes.iter().filter(|(_, node)| is_note(node));
        let originals: FxHashSet<&str> = all()
            .filter(|(id, node)| topic_of(id, node).is_none())
            .map(|(_, node)| node.content.trim())
            .collect();
        let copies: FxHashMap<&str, TopicCopy> = all()
            .filter_map(|(id, node)| {
                topic_of(id, node).map(|(topic, text)| (text, TopicCopy { id, topic }))
            })
            .collect();
        let is_copy = |id, node| topic_of(id, node).is_some_and(|(_, it)| originals.contains(it));
        let read = |(id, node): (&String, &Node)| {
            self.note(project, id, node, copies.get(node.content.trim())).map_err(|error| {
                let hint = "Shorten or correct its text, and add it as a new note.";
                file.problem(None, format!("{id:.100}: {error}"), hint)
            })
        };
        all().filter(|&(id, node)| !is_copy(id, node)).map(read).collect()
    }

    fn note(
        &self,
        project: &Project,
        id: &str,
        node: &Node,
        copy: Option<&TopicCopy>,
    ) -> Result<OldNote> {
        let sources_of = |id| self.sources.get(id).into_iter().flatten().cloned().collect();
        let mut sources: Vec<String> = sources_of(id);
        let mut record = NoteRecord { created: node.created, ..NoteRecord::default() };
        let mut remarks = Vec::new();
        if node.kind == "THOUGHT" {
            let (topic, text) = topic_of(id, node).unzip();
            record.text = checked_text(text.unwrap_or(&node.content))?;
            record.title = topic.or(copy.map(|copy| copy.topic)).and_then(one_line);
            // A topic that was used again still has the edges of its earlier thoughts.
            let of_copy = copy.map(|copy| sources_of(copy.id)).filter(|all| all.len() == 1);
            sources = of_copy.filter(|_| sources.is_empty()).unwrap_or(sources);
        } else {
            let constraint = Constraint::parse(&node.content);
            (record.kind, record.severity) = (Kind::Constraint, Some(constraint.severity));
            record.text = checked_text(&constraint.text)?;
            record.checks = draft_checks(&constraint.checks)?;
            remarks = constraint.remarks;
            sources.extend(constraint.code.filter(|_| sources.is_empty()));
        }
        let links: Vec<Link> = sources.iter().filter_map(|id| self.link(project, id)).collect();
        if links.is_empty() {
            remarks.push("it is linked to no code here, so it is a note on the workspace".into());
            if !std::mem::take(&mut record.checks).is_empty() {
                remarks.push("it has no check, since there is no symbol to search".into());
            }
        }
        Ok(OldNote { id: new_id(id), record, remarks, links })
    }

    fn link(&self, project: &Project, id: &str) -> Option<Link> {
        let (sort, rest) = id.split_once(':')?;
        let node = self.nodes.get(id);
        if node.is_some_and(|node| node.kind == "FOLDER") {
            let path = node?.path.as_deref().unwrap_or(rest);
            return Some(Link::Path(Place::Folder(local_path(project, path)?)));
        }
        if sort == "file" {
            return Some(Link::Path(Place::File(local_path(project, rest)?)));
        }
        let [simple, kind, stored_path] = *rest.rsplitn(3, ':').collect::<Vec<_>>() else {
            return None;
        };
        let file = local_path(project, stored_path).filter(|_| sort == "code")?;
        if project.languages.for_path(file.as_str()).is_none() || simple.is_empty() {
            return Some(Link::Path(Place::File(file)));
        }
        let kind = kind.parse().unwrap_or(SymbolKind::Function);
        let source = node.map(|node| &node.content).filter(|source| !source.trim().is_empty());
        let line = self.lines.get(id).copied();
        let owner =
            source.filter(|_| kind.is_callable()).and_then(|it| self.owner(stored_path, it, line));
        let (kind, qualified) = match owner {
            Some(owner) => (SymbolKind::Method, format!("{owner}.{simple}")),
            None => (kind, simple.to_owned()),
        };
        let siblings = self.symbols_of(stored_path).filter_map(|(name, _)| name.split_once(':'));
        Some(Link::Symbol(OldSymbol {
            file,
            name: SymbolName { kind, qualified, ordinal: 1 },
            source: source.map(|source| SourceText::new(source).as_str().trim().to_owned()),
            indexed: node.and_then(|node| node.created),
            line,
            siblings: siblings.map(|(_, name)| name.to_owned()).collect(),
        }))
    }

    /// The innermost class whose stored source holds a method's. Several classes may have the very
    /// same method, and then the stored lines decide.
    fn owner(&self, file: &str, method: &str, line: Option<u32>) -> Option<&str> {
        let holders = self.symbols_of(file).filter(|(_, node)| node.content.contains(method));
        let classes = holders.filter_map(|(name, Node { content, .. })| {
            let class = name.strip_prefix("class:")?;
            let start = self.lines.get(&format!("code:{file}:{name}"));
            let depth = line.zip(start).and_then(|(line, start)| line.checked_sub(*start));
            let is_around = depth.is_some_and(|depth| (depth as usize) < content.lines().count());
            Some((!is_around, content.len(), class))
        });
        classes.min().map(|(.., class)| class)
    }
}

/// Of a note that several files hold, the first that is still linked.
pub fn without_repeats(notes: Vec<OldNote>) -> impl Iterator<Item = OldNote> {
    let mut by_id: BTreeMap<NoteId, OldNote> = BTreeMap::new();
    for note in notes {
        if by_id.get(&note.id).is_none_or(|known| known.links.is_empty()) {
            by_id.insert(note.id.clone(), note);
        }
    }
    by_id.into_values()
}

/// The same in every clone and on every run, so that a note is known again. This is permanent.
fn new_id(old_id: &str) -> NoteId {
    let digest = Sha256::digest(old_id);
    NoteId::from_random(digest[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
}

fn topic_of<'n>(id: &str, node: &'n Node) -> Option<(&'n str, &'n str)> {
    let content = node.content.strip_prefix('[').filter(|_| id.starts_with("business:"))?;
    content.split_once("] ").map(|(topic, text)| (topic, text.trim()))
}

/// An absolute path may be another machine's. Then its longest end that exists here is meant.
fn local_path(project: &Project, stored: &str) -> Option<RepoPath> {
    let stored = stored.replace('\\', "/");
    let by_its_end = || {
        let mut ends =
            stored.match_indices('/').filter_map(|(at, _)| RepoPath::new(&stored[at + 1..]));
        ends.find(|end| project.root.join(end.as_str()).exists())
    };
    let under_root = || {
        let relative = std::path::Path::new(&stored).strip_prefix(&project.root).ok()?;
        RepoPath::new(relative.to_str()?)
    };
    RepoPath::new(&stored).or_else(under_root).or_else(by_its_end).filter(|path| !path.is_root())
}

//! What decides the meaning of some lines, although it is not in their words. Notes store this.

use std::ops::Range;

use shadowgraph_syntax::{Fingerprint, Node};

use crate::Definition;

/// For files that are not parsed as code throughout.
const BLOCK_COMMENTS: [[&str; 2]; 2] = [["/*", "*/"], ["<!--", "-->"]];
/// In any of the languages, these start a statement that decides whether or how its body runs.
const CONTROL_WORDS: &str = "if elif elsif elseif else unless for foreach while until loop switch \
    match select case when try catch except rescue finally ensure with using lock synchronized go \
    defer";

/// The conditionals and comments of one file.
pub struct Conditions {
    /// In the order in which they are said.
    layers: Vec<Layer>,
    is_makefile: bool,
}

/// Stretches of a text, by their starts.
struct Layer {
    stretches: Vec<Stretch>,
    /// It is asked about the first letter of some lines, and not about their margin.
    skips_margin: bool,
}

struct Stretch {
    bytes: Range<usize>,
    said: String,
    /// The position of the last one before it that holds its start.
    outer: Option<usize>,
    /// Its place among those that are said.
    rank: usize,
}

impl Conditions {
    /// `root` is the file's tree, if it is code throughout.
    pub fn of(
        (file_name, definition): (&str, Option<&Definition>),
        (text, root): (&str, Option<Node>),
    ) -> Self {
        let layers = match definition.filter(|it| it.host.is_none()) {
            Some(definition) => {
                let branches = definition.preprocess.map(|run| run(text).branches);
                let branches = branches.into_iter().flatten().map(|branch| {
                    (branch.line.end as usize..branch.choice.end as usize, branch.condition)
                });
                let statements = root.map(control_statements).unwrap_or_default();
                vec![Layer::new(branches.collect(), false), Layer::new(statements, true)]
            }
            None => BLOCK_COMMENTS.map(|marks| Layer::new(comments(text, marks), false)).into(),
        };
        Self { layers, is_makefile: is_makefile(file_name) }
    }

    /// A hash of those around the whole `lines`, which start at the offset `start`, and of their
    /// tabs where those count. 0 if there are none.
    pub fn around(&self, start: usize, lines: &str) -> u32 {
        let margin = lines.len() - lines.trim_start().len();
        let mut said: Vec<&str> = Vec::new();
        for layer in &self.layers {
            said.extend(layer.holding(start + if layer.skips_margin { margin } else { 0 }));
        }
        let written = lines.lines().filter(|line| !line.trim().is_empty());
        let tabs =
            String::from_iter(written.map(|it| if it.starts_with('\t') { 't' } else { '-' }));
        said.extend(self.is_makefile.then_some(tabs.as_str()));
        short_hash(&said.join("\n"))
    }
}

impl Layer {
    fn new(found: Vec<(Range<usize>, String)>, skips_margin: bool) -> Self {
        let stretch = |(rank, (bytes, said))| Stretch { bytes, said, outer: None, rank };
        let mut stretches = Vec::from_iter(found.into_iter().enumerate().map(stretch));
        stretches.sort_by_key(|it| it.bytes.start);
        let mut open: Vec<usize> = Vec::new();
        for at in 0..stretches.len() {
            let start = stretches[at].bytes.start;
            while open.pop_if(|outer| stretches[*outer].bytes.end <= start).is_some() {}
            stretches[at].outer = open.last().copied();
            open.push(at);
        }
        Self { stretches, skips_margin }
    }

    fn holding(&self, offset: usize) -> impl Iterator<Item = &str> {
        let last = self.stretches.partition_point(|it| it.bytes.start <= offset).checked_sub(1);
        let outwards = std::iter::successors(last, |&at| self.stretches[at].outer);
        let mut found = Vec::from_iter(outwards.map(|at| &self.stretches[at]));
        found.retain(|it| it.bytes.contains(&offset));
        found.sort_by_key(|it| it.rank);
        found.into_iter().map(|it| it.said.as_str())
    }
}

/// The insides of the statements that start with a control word, each before those that it holds.
fn control_statements(root: Node<'_>) -> Vec<(Range<usize>, String)> {
    let (mut found, mut pending) = (Vec::new(), vec![(root, 0..usize::MAX)]);
    while let Some((node, inside)) = pending.pop() {
        let keyword = node.children().next().filter(|it| !it.is_named());
        let word = keyword.map(|keyword| keyword.text().to_ascii_lowercase());
        let word = word.filter(|word| CONTROL_WORDS.split(' ').any(|each| each == word));
        found.extend(word.map(|word| (inside.clone(), word)));
        // Where children overlap, an offset belongs to the first.
        let mut free = inside.start;
        for child in node.children() {
            let own = free.max(child.start() as usize + 1)..inside.end.min(child.end() as usize);
            if !own.is_empty() {
                free = own.end;
                pending.push((child, own));
            }
        }
    }
    found
}

/// The offsets of the lines that come after one which opens such a comment, up to the one which
/// closes it.
fn comments(text: &str, [open, close]: [&str; 2]) -> Vec<(Range<usize>, String)> {
    let (mut found, mut opened, mut start) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        if line.contains(close) {
            found.extend(opened.take().map(|first| (first..start + 1, open.to_owned())));
        } else if line.trim_start().starts_with(open) {
            opened.get_or_insert(start + line.len());
        }
        start += line.len();
    }
    found
}

fn is_makefile(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.split('.').any(|word| ["makefile", "gnumakefile", "mk", "mak"].contains(&word))
}

/// 0 for an empty text, and for no other.
pub(crate) fn short_hash(text: &str) -> u32 {
    let [first, second, third, ..] = Fingerprint::of(text.as_bytes()).0;
    if text.is_empty() { 0 } else { u32::from_le_bytes([first, second, third, 0]).max(1) }
}

//! A note that has git's conflict markers, and its two sides.

use shadowgraph_syntax::text::SourceText;

use super::{CONFLICT_START, FENCE, read, write};
use crate::{Conflict, NoteRecord, Side};

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Both,
    Ours,
    /// What the `diff3` style shows of the common ancestor.
    Base,
    Theirs,
}

/// None if the markers do not pair up, or a side is not a note.
pub fn read_conflict(text: &SourceText) -> Option<Conflict> {
    let [mut ours, mut theirs, mut our_label, mut their_label] = [const { String::new() }; 4];
    let (mut within, mut width, mut first_line) = (Within::Both, 0, None);
    for (line, number) in text.as_str().lines().zip(1..) {
        let after_marker = |marker: char| {
            let rest = line.trim_start_matches(marker);
            (line.len() - rest.len() == width).then_some(rest.trim())
        };
        within = match within {
            Within::Both if line.starts_with(CONFLICT_START) => {
                let label = line.trim_start_matches('<');
                (width, our_label) = (line.len() - label.len(), label.trim().to_owned());
                first_line.get_or_insert(number);
                Within::Ours
            }
            Within::Ours if after_marker('|').is_some() => Within::Base,
            Within::Ours | Within::Base if after_marker('=') == Some("") => Within::Theirs,
            // A heading's underline, typed by hand: there is no telling where a side ends.
            Within::Theirs if after_marker('=') == Some("") => return None,
            Within::Theirs if let Some(label) = after_marker('>') => {
                their_label = label.to_owned();
                Within::Both
            }
            _ => {
                for (side, text) in [(Within::Ours, &mut ours), (Within::Theirs, &mut theirs)] {
                    if within == side || within == Within::Both {
                        text.extend([line, "\n"]);
                    }
                }
                within
            }
        };
    }
    let side =
        |label, text: String| Some(Side { label, note: read(&SourceText::new(&text)).ok()? });
    Some(Conflict {
        line: first_line.filter(|_| within == Within::Both)?,
        ours: side(our_label, ours)?,
        theirs: side(their_label, theirs)?,
    })
}

/// As git would leave it: markers stand around what differs in the front matter, and in the text.
pub fn write_conflict(here: &NoteRecord, imported: &NoteRecord) -> String {
    let [ours, theirs] = [here, imported].map(write);
    let [ours, theirs] = [&ours, &theirs].map(|file| {
        let mut front: Vec<&str> = file.split_inclusive('\n').collect();
        let end = front.iter().skip(1).position(|line| line.trim_end() == FENCE);
        let text = front.split_off(end.unwrap_or_default() + 1);
        [front, text]
    });
    ours.iter().zip(&theirs).map(|(ours, theirs)| marked(ours, theirs)).collect()
}

fn marked(ours: &[&str], theirs: &[&str]) -> String {
    if ours == theirs {
        return ours.concat();
    }
    let start = ours.iter().zip(theirs).take_while(|(one, other)| one == other).count();
    let from_the_end = ours[start..].iter().rev().zip(theirs[start..].iter().rev());
    let shared_end = from_the_end.take_while(|(one, other)| one == other).count();
    let [own, other] = [ours, theirs].map(|lines| lines[start..lines.len() - shared_end].concat());
    let (before, after) = (ours[..start].concat(), ours[ours.len() - shared_end..].concat());
    format!("{before}{CONFLICT_START} here\n{own}=======\n{other}>>>>>>> imported\n{after}")
}

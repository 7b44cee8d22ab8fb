//! How every front end names a symbol, counts notes, and shortens their text.

use super::{
    AnchoredNote, Concern, GraphNode, LocatedSymbol, NoteKind, NoteWord, Status, Suggestion,
};

/// `Cart.total` for `method:Cart.total`, unless it has a label that tells it from a namesake.
pub fn name_of<'a>(symbol: &'a str, label: Option<&'a str>) -> &'a str {
    label.unwrap_or_else(|| symbol.split_once(':').map_or(symbol, |(_, name)| name))
}

/// At most so many characters, and then `…` if there were more.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl NoteWord {
    /// `0666 (gone), chmod`. `code` sets each apart.
    pub fn list(words: &[Self], code: impl Fn(&str) -> String) -> String {
        let word = |it: &Self| code(&it.text) + if it.gone { " (gone)" } else { "" };
        words.iter().map(word).collect::<Vec<_>>().join(", ")
    }
}

impl LocatedSymbol {
    pub fn name(&self) -> &str {
        name_of(&self.symbol, self.label.as_deref())
    }
}

impl Suggestion {
    pub fn name(&self) -> &str {
        self.symbol.as_deref().map_or(&self.file, |symbol| name_of(symbol, self.label.as_deref()))
    }
}

impl GraphNode {
    pub fn name(&self) -> &str {
        name_of(&self.symbol, self.label.as_deref())
    }

    pub fn tally(&self) -> String {
        tally(self.notes.iter().map(|note| (note.kind, note.status, None)))
    }
}

impl AnchoredNote {
    /// "2 thoughts · 1 constraint · 1 stale"
    pub fn tally(notes: &[Self]) -> String {
        tally(notes.iter().map(|each| (each.note.kind, each.status, each.concern)))
    }
}

fn tally(notes: impl Iterator<Item = (NoteKind, Status, Option<Concern>)>) -> String {
    let (mut kinds, mut flags) = (Vec::new(), Vec::new());
    for (kind, status, concern) in notes {
        count(&mut kinds, kind.to_string());
        match concern {
            Some(concern) => count(&mut flags, concern.to_string()),
            None if status != Status::Valid => count(&mut flags, status.to_string()),
            None => {}
        }
    }
    let plural = |number: &u32| if *number == 1 { "" } else { "s" };
    let kinds = kinds.iter().map(|(kind, number)| format!("{number} {kind}{}", plural(number)));
    let flags = flags.iter().map(|(flag, number)| format!("{number} {flag}"));
    kinds.chain(flags).collect::<Vec<_>>().join(" · ")
}

fn count(counts: &mut Vec<(String, u32)>, word: String) {
    match counts.iter_mut().find(|(known, _)| *known == word) {
        Some((_, number)) => *number += 1,
        None => counts.push((word, 1)),
    }
}

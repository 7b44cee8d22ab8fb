//! The text that the grammar will be given, and the tokens that are still in it.

use std::ops::Range;

use shadowgraph_syntax::{Attachment, Preprocessed, SpeltName};

use super::words::{self, is_keyword};
use crate::c::lexer::{self, Kind, Token};

pub struct Draft<'t> {
    bytes: Vec<u8>,
    pub found: Preprocessed,
    /// Without the directives, and the branches that are left out.
    pub code: Vec<Token<'t>>,
    /// For an opening bracket, where it is closed, and the reverse.
    partners: Vec<Option<usize>>,
}

impl<'t> Draft<'t> {
    pub fn new(text: &str) -> Self {
        let found = Preprocessed::default();
        Self { bytes: text.into(), found, code: Vec::new(), partners: Vec::new() }
    }

    pub fn finish(self) -> Preprocessed {
        // Only whole tokens, and what lies between them, are ever overwritten.
        Preprocessed { text: String::from_utf8_lossy(&self.bytes).into_owned(), ..self.found }
    }

    /// The words that would be uses of a name, if the grammar did not see them.
    pub fn list_names(&mut self, tokens: &[Token]) {
        let mut done = 0;
        for directive in lexer::directives(tokens) {
            self.list_names_in(&tokens[done..directive.start], &[]);
            done = directive.end;
            let line = &tokens[directive];
            if line.get(1).is_some_and(|word| word.text == "define") {
                let (head, body) = line.split_at(super::directives::body_start(line));
                self.list_names_in(body, head);
            }
        }
        self.list_names_in(&tokens[done..], &[]);
    }

    fn list_names_in(&mut self, tokens: &[Token], bound: &[Token]) {
        let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
        for (at, token) in tokens.iter().enumerate().filter(|(_, it)| it.kind == Kind::Word) {
            let (before, after) = (text(at.wrapping_sub(1)), text(at + 1));
            let is_declared = words::is_builtin_type(before);
            let is_part = matches!(before, "." | "->" | "##" | "#") || matches!(after, "##" | "::");
            if is_declared || is_part || is_keyword(token.text) {
                continue;
            }
            let mut first = at;
            while first >= 2 && text(first - 1) == "::" && tokens[first - 2].kind == Kind::Word {
                first -= 2;
            }
            let path = tokens[first..=at].iter().step_by(2);
            if path.clone().all(|part| bound.iter().all(|each| each.text != part.text)) {
                let bytes = |part: &Token| part.start as u32..part.end() as u32;
                let qualifiers = tokens[first..at].iter().step_by(2).map(bytes).collect();
                let (name, is_called) = (bytes(token), after == "(");
                self.found.names.push(SpeltName { qualifiers, name, is_called });
            }
        }
    }

    pub fn load(&mut self, code: Vec<Token<'t>>) {
        self.partners = vec![None; code.len()];
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in code.iter().enumerate() {
            match (token.text, open.last().map_or("", |&last| code[last].text)) {
                ("(" | "[" | "{", _) => open.push(at),
                (")", "(") | ("]", "[") | ("}", "{") => {
                    self.partners[at] = open.pop();
                    self.partners[at].inspect(|&first| self.partners[first] = Some(at));
                }
                _ => {}
            }
        }
        self.code = code;
    }

    /// The later passes no longer see what is hidden so far.
    pub fn drop_hidden(&mut self) {
        let mut follows_gap = false;
        let mut code = Vec::with_capacity(self.code.len());
        for (at, token) in self.code.iter().enumerate() {
            follows_gap |= token.follows_gap;
            if !self.is_hidden(at) {
                code.push(Token { follows_gap: std::mem::take(&mut follows_gap), ..*token });
            }
        }
        self.load(code);
    }

    /// Empty outside the file.
    pub fn text(&self, at: usize) -> &'t str {
        self.code.get(at).map_or("", |token| token.text)
    }

    pub fn before(&self, at: usize) -> &'t str {
        self.text(at.wrapping_sub(1))
    }

    pub fn is(&self, at: usize, kind: Kind) -> bool {
        self.code.get(at).is_some_and(|token| token.kind == kind)
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.is(at, Kind::Word) && !is_keyword(self.text(at))
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        self.partners.get(at).copied().flatten()
    }

    /// What follows the token, or the brackets that it opens.
    pub fn after(&self, at: usize) -> usize {
        self.partner(at).filter(|&close| close > at).unwrap_or(at) + 1
    }

    /// What follows the word, and its arguments if it has any.
    pub fn after_call(&self, at: usize) -> usize {
        let has_arguments = self.text(at + 1) == "(" && self.partner(at + 1).is_some();
        if has_arguments { self.after(at + 1) } else { at + 1 }
    }

    /// The tokens of the range that are in no brackets, with the opening brackets.
    pub fn outermost(&self, range: Range<usize>) -> impl Iterator<Item = usize> + use<'_, 't> {
        std::iter::successors(Some(range.start), |&at| Some(self.after(at)))
            .take_while(move |&at| at < range.end)
    }

    /// What follows the `<…>` that starts here, if that can be a template's.
    pub fn after_angles(&self, open: usize) -> Option<usize> {
        /// Without a limit, a long chain of comparisons would take quadratic time.
        const MAX_TOKENS: usize = 400;
        let mut depth = 0;
        for at in self.outermost(open..self.code.len()).take(MAX_TOKENS) {
            match self.text(at) {
                "<" => depth += 1,
                ">" if depth == 1 => return Some(at + 1),
                ">" if depth > 1 => depth -= 1,
                ";" | ")" | "}" | "]" => break,
                _ if depth == 0 => break,
                _ => {}
            }
        }
        None
    }

    /// What follows a name such as `::a::b<c>::d`.
    pub fn after_name(&self, mut at: usize) -> usize {
        at += usize::from(self.text(at) == "::");
        while self.is_name(at) {
            at = self.after_angles(at + 1).unwrap_or(at + 1);
            if self.text(at) != "::" {
                break;
            }
            at += 1 + usize::from(self.text(at + 1) == "template");
        }
        at
    }

    /// What stands between the commas inside the brackets that open here.
    pub fn items(&self, open: usize) -> Vec<Range<usize>> {
        let Some(close) = self.partner(open).filter(|&close| close > open + 1) else {
            return Vec::new();
        };
        let (mut items, mut start, mut at) = (Vec::new(), open + 1, open + 1);
        while at < close {
            if self.text(at) == "," {
                items.push(start..at);
                start = at + 1;
            }
            at = self.after_angles(at).unwrap_or_else(|| self.after(at));
        }
        items.push(start..close);
        items
    }

    pub fn blank(&mut self, bytes: Range<usize>) {
        self.bytes[bytes].fill(b' ');
    }

    pub fn put(&mut self, offset: usize, byte: u8) {
        if let Some(place) = self.bytes.get_mut(offset) {
            *place = byte;
        }
    }

    /// Ends a directive at the offset, since the grammar would take a comment for part of it.
    pub fn end_line(&mut self, offset: usize, next_token: Option<usize>) {
        if !self.bytes.get(offset).is_none_or(u8::is_ascii_whitespace) {
            self.blank(offset..next_token.unwrap_or(self.bytes.len()));
        }
        self.put(offset, b'\n');
    }

    /// How far the token is indented, if it starts its line.
    pub fn indentation(&self, at: usize) -> Option<usize> {
        let earlier = self.bytes[..self.code.get(at)?.start].iter().rev();
        let space = earlier.take_while(|byte| matches!(byte, b' ' | b'\t'));
        let width = space.map(|&byte| if byte == b'\t' { 8 } else { 1 }).sum();
        (self.code[at].line_ends > 0).then_some(width)
    }

    /// Blanks the backslashes in the space that starts here.
    pub fn discontinue(&mut self, offset: usize, next_token: Option<usize>) {
        let end = next_token.unwrap_or(self.bytes.len());
        let later = self.bytes[offset..end].iter_mut();
        let space = later.take_while(|byte| byte.is_ascii_whitespace() || **byte == b'\\');
        space.filter(|byte| **byte == b'\\').for_each(|byte| *byte = b' ');
    }

    pub fn is_hidden(&self, at: usize) -> bool {
        self.code.get(at).is_some_and(|token| self.bytes[token.start] == b' ')
    }

    /// Comments among the tokens stay.
    pub fn hide(&mut self, tokens: Range<usize>) {
        for at in tokens.start..tokens.end.min(self.code.len()) {
            self.blank(self.code[at].start..self.code[at].end());
        }
    }

    /// Leaves one character in place of the tokens.
    pub fn replace(&mut self, tokens: Range<usize>, with: u8) {
        if !tokens.is_empty() {
            self.hide(tokens.clone());
            self.put(self.code[tokens.start].start, with);
        }
    }

    /// Makes the tokens one word, whose text is then all of theirs.
    pub fn fuse(&mut self, tokens: Range<usize>) {
        if !tokens.is_empty() {
            self.bytes[self.code[tokens.start].start..self.code[tokens.end - 1].end()].fill(b'_');
        }
    }

    /// Hides tokens that are still part of the declaration after them.
    pub fn hide_prefix(&mut self, tokens: Range<usize>) {
        self.hide(tokens.clone());
        if let Some(next) = self.code.get(tokens.end) {
            let (from, to) = (next.start as u32, self.code[tokens.start].start as u32);
            self.found.attachments.push(Attachment { from, to });
        }
    }

    /// The same, for the declaration before them.
    pub fn hide_suffix(&mut self, tokens: Range<usize>) {
        self.hide(tokens.clone());
        let (last, hidden) = (&self.code[tokens.start - 1], &self.code[tokens.end - 1]);
        let (from, to) = (last.end() as u32, hidden.end() as u32);
        self.found.attachments.push(Attachment { from, to });
    }
}

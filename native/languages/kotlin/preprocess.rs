//! Valid Kotlin that the grammar misreads, often without an error, rewritten to the same length.
//!
//! Most of it is about where a statement ends. Fingerprints depend on every result here.

use std::ops::Range;

use shadowgraph_syntax::Preprocessed;

use super::lexer::{Kind, Token, comment, tokens};

const DECLARATIONS: [&str; 7] = ["class", "interface", "object", "fun", "val", "var", "typealias"];
/// No expression ends with one of these.
const KEYWORDS: [&str; 14] = [
    "if",
    "else",
    "when",
    "for",
    "while",
    "do",
    "try",
    "catch",
    "in",
    "is",
    "as",
    "throw",
    "by",
    "constructor",
];
/// The grammar gives these a node of another shape than other names have.
const SOFT_KEYWORDS: [&str; 17] = [
    "actual",
    "annotation",
    "const",
    "data",
    "delegate",
    "expect",
    "external",
    "field",
    "final",
    "init",
    "inner",
    "open",
    "override",
    "param",
    "property",
    "value",
    "where",
];
const CONSTRUCTOR_MODIFIERS: [&str; 6] =
    ["public", "protected", "internal", "private", "expect", "actual"];
const OTHER_MODIFIERS: [&str; 18] = [
    "abstract",
    "data",
    "enum",
    "external",
    "final",
    "infix",
    "inline",
    "inner",
    "open",
    "operator",
    "override",
    "sealed",
    "suspend",
    "tailrec",
    "value",
    "const",
    "lateinit",
    "constructor",
];
/// An annotation's name has no more parts, with its dots.
const MAX_NAME_TOKENS: usize = 24;
/// The grammar's scanner aborts the process at 512 open strings.
const MAX_OPEN_STRINGS: usize = 200;

pub fn prepare(text: &str) -> Preprocessed {
    let tokens = tokens(text);
    let mut pass =
        Pass { text, groups: groups(&tokens), tokens: &tokens, shown: text.as_bytes().to_vec() };
    (0..=tokens.len()).for_each(|index| pass.show_line_comments(index));
    pass.end_statements();
    (0..tokens.len()).for_each(|index| pass.respell(index));
    if let Some(start) = too_deep(&tokens) {
        pass.shown[start..].fill(b' ');
    }
    Preprocessed { text: String::from_utf8(pass.shown).unwrap_or_default(), ..Default::default() }
}

/// Where the file has too many strings open. What comes before is then a syntax error.
fn too_deep(tokens: &[Token]) -> Option<usize> {
    let mut open = 0;
    let found = tokens.iter().find(|token| {
        // To the grammar, a string that is not closed on its line goes on.
        let is_unclosed = token.kind == Kind::Literal && token.text.ends_with('\n');
        open += usize::from(token.kind == Kind::TemplateStart || is_unclosed);
        open -= usize::from(token.kind == Kind::TemplateEnd);
        open > MAX_OPEN_STRINGS
    });
    found.map(|token| token.start)
}

struct Pass<'p> {
    text: &'p str,
    tokens: &'p [Token<'p>],
    /// By token. For an opening bracket, what it encloses.
    groups: Vec<Group>,
    shown: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Group {
    closer: Option<usize>,
    /// Whether a `->` stands directly in it.
    has_arrow: bool,
}

/// What is known of the code directly inside one pair of brackets.
#[derive(Default)]
struct Level {
    /// Line breaks end statements here.
    has_statements: bool,
    /// Its brackets are those of a condition or an annotation, so a statement follows them.
    is_heading: bool,
    has_declaration: bool,
    /// A class has been declared, and has no body so far.
    awaits_body: bool,
    /// The first annotation since then that starts a line.
    annotation: Option<usize>,
}

fn opens(token: &Token) -> bool {
    token.kind == Kind::TemplateStart || matches!(token.text, "(" | "[" | "{")
}

fn closes(token: &Token) -> bool {
    matches!(token.text, ")" | "]" | "}")
}

fn groups(tokens: &[Token]) -> Vec<Group> {
    let (mut groups, mut open) = (vec![Group::default(); tokens.len()], Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        if opens(token) {
            open.push(index);
        } else if let Some(opener) = open.pop_if(|_| closes(token)) {
            groups[opener].closer = Some(index);
        } else if let Some(&opener) = open.last().filter(|_| token.text == "->") {
            groups[opener].has_arrow = true;
        }
    }
    groups
}

impl<'p> Pass<'p> {
    /// The grammar can lose a block comment that starts a line, so it is shown a line comment.
    fn show_line_comments(&mut self, index: usize) {
        let (mut rest, mut starts_line) = (self.gap(index), false);
        let gap_end = self.tokens.get(index).map_or(self.text.len(), |token| token.start);
        while let Some(length) = comment(rest.trim_start()) {
            let (space, from_comment) = rest.split_at(rest.len() - rest.trim_start().len());
            let start = gap_end - from_comment.len();
            rest = &from_comment[length..];
            starts_line |= space.contains('\n');
            if starts_line && from_comment.starts_with("/*") && rest.starts_with([' ', '\n', '\r'])
            {
                self.blank(start..start + length);
                self.shown[start..start + 2].fill(b'/');
                self.shown[start + length] = b'\n';
            }
        }
    }

    /// The grammar carries a statement on to a line that starts with a bracket, and a class without
    /// a body on to an annotation. It also wants a separator after the last member of a class.
    fn end_statements(&mut self) {
        let mut level = Level { has_statements: true, ..Level::default() };
        let (mut outer, mut follows_operand, mut in_annotation) = (Vec::new(), false, false);
        for (index, token) in self.tokens.iter().enumerate() {
            let (before, starts_line) = (self.before(index), self.gap(index).contains('\n'));
            let is_declaration = DECLARATIONS.contains(&token.text) && before != "::";
            match token.text {
                "(" | "[" | "::" if starts_line && follows_operand && level.has_statements => {
                    self.separate(index)
                }
                "}" if level.has_declaration && !starts_line && before != ";" => {
                    self.separate(index)
                }
                "@" if starts_line && level.awaits_body => {
                    level.annotation.get_or_insert(index);
                }
                "constructor" if level.awaits_body => {
                    self.join_header(level.annotation.take(), index)
                }
                "constructor" | "init" => level.has_declaration = true,
                "{" => (level.annotation, level.awaits_body) = (None, false),
                _ if is_declaration && level.has_statements => {
                    level.annotation.take().into_iter().for_each(|first| self.separate(first));
                    level.awaits_body = matches!(token.text, "class" | "interface" | "object");
                    level.has_declaration = true;
                }
                _ => {}
            }
            let is_operand = match token.kind {
                _ if opens(token) => {
                    let is_heading = token.text == "("
                        && (in_annotation || matches!(before, "if" | "for" | "while"));
                    let has_statements = token.text == "{";
                    let inner = Level { has_statements, is_heading, ..Level::default() };
                    outer.push(std::mem::replace(&mut level, inner));
                    false
                }
                _ if closes(token) => {
                    outer.pop().is_some_and(|it| !std::mem::replace(&mut level, it).is_heading)
                }
                Kind::Word if is_declaration || KEYWORDS.contains(&token.text) => false,
                Kind::Word if in_annotation || DECLARATIONS.contains(&before) && !starts_line => {
                    false
                }
                // After an operand on its line, a word is an infix function.
                Kind::Word => !follows_operand || starts_line || before == "return",
                Kind::Literal => true,
                _ => matches!(token.text, "!!" | "++" | "--" | "?"),
            };
            // An `@` that touches the word before it is a label's.
            in_annotation = match token.text {
                "@" => !(self.gap(index).is_empty() && before.ends_with(char::is_alphanumeric)),
                "." | ":" => in_annotation,
                _ => in_annotation && token.kind == Kind::Word && self.gap(index + 1).is_empty(),
            };
            follows_operand = is_operand;
        }
    }

    fn respell(&mut self, index: usize) {
        let (token, next) = (self.tokens[index], self.word(index + 1));
        match token.text {
            "->" => self.join(index),
            "for" if next == "(" => self.join_loop_body(index),
            ";" if next == ";" || next == "else" && self.word(index + 2) != "->" => {
                self.blank(token.start..token.end())
            }
            "@" => self.hide_annotation_of_function_type(index),
            "context" if next == "(" => self.hide_context_parameters(index),
            "get" | "set" if self.is_accessor_called(index) => self.shown[token.start] = b'_',
            word if next == "(" && SOFT_KEYWORDS.contains(&word) => self.shown[token.start] = b'_',
            _ => {}
        }
    }

    /// The grammar takes a line break after the heading of a `for` for an empty body.
    fn join_loop_body(&mut self, keyword: usize) {
        let body = self.after_group(keyword + 1).filter(|&body| body < self.tokens.len());
        body.into_iter().for_each(|body| self.join(body));
    }

    /// Whether a `get` or a `set` is a function's name, and no property's accessor.
    fn is_accessor_called(&self, index: usize) -> bool {
        match (self.word(index + 1), self.after_group(index + 1)) {
            ("(", Some(after)) => {
                let takes_nothing = self.word(index + 2) == ")";
                takes_nothing != (self.word(index) == "get")
                    || !matches!(self.word(after), "{" | "=" | ":")
                    || self.word(after + 1) == "="
            }
            (next, _) => matches!(next, "{" | "<"),
        }
    }

    /// In `@Composable () -> Unit`, the grammar takes the parentheses for the annotation's.
    fn hide_annotation_of_function_type(&mut self, at: usize) {
        let is_name = |&index: &usize| (index - at) % 2 == 1 || self.word(index) == ".";
        let Some(group) = (at + 1..at + MAX_NAME_TOKENS).find(|index| !is_name(index)) else {
            return;
        };
        if let Some(after) = self.after_group(group).filter(|_| self.word(group) == "(")
            && (self.groups[group].has_arrow || self.word(after) == "->")
        {
            self.blank(self.tokens[at].start..self.tokens[group - 1].end());
        }
    }

    /// The grammar has no `context(log: Logger)` or `context(Logger)`, so it is shown an annotation.
    fn hide_context_parameters(&mut self, index: usize) {
        let Some(after) = self.after_group(index + 1) else { return };
        let (start, opener, closer) =
            (self.tokens[index].start, self.tokens[index + 1], self.tokens[after - 1]);
        let is_heading = self.word(index + 3) == ":" || self.lists_receivers(index, after);
        if is_heading && !matches!(self.before(index), "fun" | ".") {
            self.shown[start] = b'@';
            self.blank(opener.end()..closer.start);
        } else if self.before(index) == ":" && self.gap(after) == " " && self.is_in_type(after) {
            self.blank(start..closer.end());
        }
    }

    /// Whether types stand in the parentheses after `context`, and a declaration follows them.
    fn lists_receivers(&self, context: usize, after: usize) -> bool {
        let (inside, next) = (&self.tokens[context + 2..after - 1], self.word(after));
        let is_in_type = |token: &Token| match token.text {
            "(" | ")" => self.groups[context + 1].has_arrow,
            "." | "," | "<" | ">" | "?" | "*" | "@" | "->" => true,
            _ => token.kind == Kind::Word,
        };
        let heads = [&DECLARATIONS[..], &CONSTRUCTOR_MODIFIERS, &OTHER_MODIFIERS, &["@"]];
        heads.iter().any(|words| words.contains(&next))
            && !matches!(self.before(context), ":" | "=" | "return")
            && inside.iter().all(is_in_type)
            && inside.iter().any(|token| token.text.starts_with(char::is_uppercase))
    }

    /// Whether a function type starts here, as `(A) -> B` or `R.(A) -> B` do.
    fn is_in_type(&self, index: usize) -> bool {
        let group = if self.word(index + 1) == "." { index + 2 } else { index };
        self.after_group(group).is_some_and(|after| self.word(after) == "->")
    }

    /// Puts a semicolon in the space before a token, if there is room outside a comment.
    fn separate(&mut self, index: usize) {
        let (gap, end) = (self.gap(index), self.tokens[index].start);
        if gap.starts_with([' ', '\t', '\n', '\r']) && !self.before(index).is_empty() {
            self.shown[end - gap.len()] = b';';
        } else if gap.ends_with([' ', '\t']) {
            self.shown[end - 1] = b';';
        }
    }

    /// The grammar ends a class at a comment or an `actual` before its primary constructor.
    fn join_header(&mut self, annotation: Option<usize>, constructor: usize) {
        let earlier = self.tokens[..constructor].iter().rev();
        let modifiers = earlier.take_while(|it| CONSTRUCTOR_MODIFIERS.contains(&it.text)).count();
        let first = annotation.unwrap_or(constructor - modifiers);
        if self.before(first) == ">" || self.before(first.saturating_sub(1)) == "class" {
            (first..=constructor).for_each(|index| self.join(index));
        }
    }

    /// Takes the line breaks out of the space before a token. Any comments there become one.
    fn join(&mut self, index: usize) {
        let (gap, end) = (self.gap(index), self.tokens[index].start);
        let (start, length) = (end - gap.trim_start().len(), gap.trim().len());
        if length == 0 || length >= "/**/".len() {
            self.blank(end - gap.len()..end);
        }
        if length >= "/**/".len() {
            self.shown[start..start + 2].copy_from_slice(b"/*");
            self.shown[start + length - 2..start + length].copy_from_slice(b"*/");
        }
    }

    fn blank(&mut self, bytes: Range<usize>) {
        self.shown[bytes].fill(b' ');
    }

    /// The index of the token after the bracket that closes this one.
    fn after_group(&self, opener: usize) -> Option<usize> {
        Some(self.groups.get(opener)?.closer? + 1)
    }

    fn word(&self, index: usize) -> &'p str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    fn before(&self, index: usize) -> &'p str {
        index.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// The space and comments before a token.
    fn gap(&self, index: usize) -> &'p str {
        let before = index.checked_sub(1).and_then(|before| self.tokens.get(before));
        let end = self.tokens.get(index).map_or(self.text.len(), |token| token.start);
        &self.text[before.map_or(0, Token::end)..end]
    }
}

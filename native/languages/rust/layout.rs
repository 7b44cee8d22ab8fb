//! The tokens that rustfmt adds, drops or swaps as lines break. The fingerprint `rs1` depends on
//! every result here.

use super::lexer::{Token, level};

/// What each token counts as: nothing, if it is only layout.
pub fn spellings<'t>(tokens: &[Token<'t>]) -> Vec<&'t str> {
    let mut layout = Layout { tokens, spellings: tokens.iter().map(|each| each.text).collect() };
    layout.tidy(&level(tokens, 0..tokens.len()));
    for open in (0..tokens.len()).filter(|&index| tokens[index].last > index) {
        let items = layout.inside(open);
        layout.tidy(&items);
        layout.trailing_comma(open, &items);
        match (layout.before(open, 3), layout.before(open, 2), layout.before(open, 1)) {
            ("macro_rules", "!", _) => layout.macro_rules(&items),
            (_, "vec", "!") => layout.respell(open, "[", "]"),
            _ if tokens[open].text == "{" => {
                layout.arms(&items);
                layout.shorthands(&items);
            }
            _ => {}
        }
    }
    layout.spellings
}

struct Layout<'l, 't> {
    tokens: &'l [Token<'t>],
    spellings: Vec<&'t str>,
}

impl<'t> Layout<'_, 't> {
    fn tidy(&mut self, items: &[usize]) {
        let (mut in_where, mut in_parameters, mut statement) = (false, false, 0);
        for (at, &index) in items.iter().enumerate() {
            let previous = at.checked_sub(1).map(|before| self.tokens[items[before]]);
            let (before, after) = (previous.map_or("", |it| it.text), self.item(items, at + 1));
            let starts_operand = !previous.is_some_and(|it| it.ends_operand());
            let is_layout = match self.tokens[index].text {
                "," => {
                    after == ">"
                        || in_parameters && after == "|"
                        || in_where && matches!(after, "{" | ";" | "=")
                }
                ";" => {
                    let rest = &items[statement..];
                    let head = self.item(rest, if self.item(rest, 1) == ":" { 2 } else { 0 });
                    at == statement && matches!(before, "" | ";")
                        || before == "{" && matches!(head, "for" | "while" | "loop")
                        || after.is_empty() && matches!(head, "return" | "break" | "continue")
                }
                "\"C\"" => before == "extern",
                "|" if in_parameters => {
                    in_parameters = false;
                    self.closure_body(items, at + 1);
                    false
                }
                "|" => {
                    in_parameters = starts_operand && self.closes_parameters(&items[at + 1..]);
                    false
                }
                "||" if starts_operand => {
                    self.closure_body(items, at + 1);
                    false
                }
                _ => false,
            };
            if is_layout {
                self.spellings[index] = "";
            }
            match self.tokens[index].text {
                "where" => in_where = true,
                ";" => (in_where, statement) = (false, at + 1),
                "{" => {
                    in_where = false;
                    let starts_next = items.get(at + 1).is_some_and(|&next| {
                        self.tokens[next].text.starts_with(|it: char| it.is_alphabetic())
                    });
                    if starts_next && !matches!(after, "else" | "as" | "in") {
                        statement = at + 1;
                    }
                }
                _ => {}
            }
        }
    }

    /// A bar that starts a pattern has no partner before the arrow.
    fn closes_parameters(&self, rest: &[usize]) -> bool {
        let mut texts = rest.iter().map(|&index| self.tokens[index].text);
        texts.find(|text| matches!(*text, "|" | "=>" | ";")) == Some("|")
    }

    fn closure_body(&mut self, items: &[usize], at: usize) {
        if self.item(items, at) == "{" && matches!(self.item(items, at + 1), "" | "," | ";") {
            self.unwrap_block(items[at]);
        }
    }

    /// Drops the braces around a lone expression.
    fn unwrap_block(&mut self, open: usize) {
        let items = self.inside(open);
        let end = match self.item(&items, 0) {
            "" => return,
            "return" | "break" | "continue" => items.len() - 1,
            _ => items.len(),
        };
        if items[..end].iter().all(|&index| self.tokens[index].text != ";") {
            self.respell(open, "", "");
        }
    }

    fn trailing_comma(&mut self, open: usize, items: &[usize]) {
        let is_comma = |index: &&usize| self.tokens[**index].text == ",";
        let Some(&last) = items.last().filter(is_comma) else { return };
        let is_list = self.tokens[open].text != "("
            || open.checked_sub(1).is_some_and(|before| match self.tokens[before].text {
                ")" | "]" | ">" | "?" => true,
                "!" => before > 0 && self.tokens[before - 1].is_name(),
                text => self.tokens[before].is_name() && !text.starts_with('\''),
            });
        // `(a,)` is a tuple, and `(a)` is not.
        if is_list || items.iter().filter(is_comma).count() > 1 {
            self.spellings[last] = "";
        }
    }

    /// The arms of a `match`, without their leading bars, their commas and needless braces.
    fn arms(&mut self, items: &[usize]) {
        let arrows: Vec<usize> =
            (0..items.len()).filter(|&at| self.item(items, at) == "=>").collect();
        let mut start = Some(0);
        for (number, &arrow) in arrows.iter().enumerate() {
            while let Some(attribute) = start.filter(|&start| self.item(items, start) == "#") {
                start = Some(attribute + 2);
            }
            if let Some(start) = start.filter(|&start| self.item(items, start) == "|") {
                self.spellings[items[start]] = "";
            }
            let is_block = self.item(items, arrow + 1) == "{";
            let is_comma = |at: &usize| self.item(items, *at) == ",";
            let comma = match arrows.get(number + 1) {
                _ if is_block => Some(arrow + 2).filter(is_comma),
                Some(&next) => (arrow..next).rfind(is_comma),
                None => None,
            };
            start = comma.map(|comma| comma + 1).or(is_block.then_some(arrow + 2));
            if let Some(comma) = comma {
                self.spellings[items[comma]] = "";
            }
            if is_block {
                self.unwrap_block(items[arrow + 1]);
            }
        }
    }

    /// `a: a` in a struct's literal is `a`.
    fn shorthands(&mut self, items: &[usize]) {
        for at in 0..items.len() {
            let [name, colon, value, end] = [0, 1, 2, 3].map(|step| self.item(items, at + step));
            let is_first = at == 0 || self.item(items, at - 1) == ",";
            if is_first && colon == ":" && name == value && matches!(end, "" | ",") {
                (self.spellings[items[at + 1]], self.spellings[items[at + 2]]) = ("", "");
            }
        }
    }

    /// A rule means the same in any brackets.
    fn macro_rules(&mut self, items: &[usize]) {
        for &index in items {
            match self.tokens[index].text {
                ";" => self.spellings[index] = "",
                "(" | "[" => self.respell(index, "{", "}"),
                _ => {}
            }
        }
    }

    fn respell(&mut self, open: usize, opening: &'t str, closing: &'t str) {
        self.spellings[self.tokens[open].last] = closing;
        self.spellings[open] = opening;
    }

    fn inside(&self, open: usize) -> Vec<usize> {
        level(self.tokens, open + 1..self.tokens[open].last)
    }

    fn item(&self, items: &[usize], at: usize) -> &'t str {
        items.get(at).map_or("", |&index| self.tokens[index].text)
    }

    fn before(&self, index: usize, steps: usize) -> &'t str {
        index.checked_sub(steps).map_or("", |before| self.tokens[before].text)
    }
}

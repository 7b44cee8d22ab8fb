//! The attributes and macros of a declaration, which the preprocessor hides from the grammar.

use std::ops::Range;

use shadowgraph_syntax::anatomy::{List, Mark, Sort};

use super::lexer::{Kind, Token, tokens};

pub fn read(source: &str, hidden: Range<usize>) -> Vec<Mark> {
    let code = tokens(&source[hidden.clone()]);
    let bytes = |within: Range<usize>| {
        hidden.start + code[within.start].start..hidden.start + code[within.end - 1].end()
    };
    let mark = |within: Range<usize>, list| {
        let name = code[within.clone()].iter().take_while(|token| token.text != "(");
        let key = name.map(|token| token.text).collect();
        Mark { list, ..Mark::new(Sort::Decorator, key, bytes(within)) }
    };
    let is = |at: usize, text: &str| code.get(at).is_some_and(|token| token.text == text);
    let (mut marks, mut at) = (Vec::new(), 0);
    while let Some(token) = code.get(at) {
        if token.text == "#" {
            let rest = code[at + 1..].iter().take_while(|next| next.line_ends == 0).count();
            let range = bytes(at..at + 1 + rest);
            let key = source[range.clone()].to_owned();
            marks.push(Mark::new(Sort::Fixed, key, range));
            at += 1 + rest;
            continue;
        }
        if token.text == "requires" {
            let end = after_constraint(&code, at + 1);
            let key = token.text.to_owned();
            marks.push(Mark::new(Sort::Header, key, bytes(at..end)));
            at = end;
            continue;
        }
        let is_word = token.kind == Kind::Word;
        let open = if is_word && is(at + 1, "(") { at + 1 } else { at };
        let end = after(&code, open);
        // `[[a, b]]` and `__attribute__((a, b))`
        let is_list = (token.text == "[" || token.text.starts_with("__attribute"))
            && (is(open + 1, "[") || is(open + 1, "("))
            && end > open + 4;
        if is_list {
            let inside = open + 2..end - 2;
            let list = List { whole: bytes(at..end), inside: bytes(inside.clone()) };
            marks.extend(items(&code, inside).into_iter().map(|it| mark(it, Some(list.clone()))));
        } else if is_word {
            marks.push(mark(at..end, None));
        } else if end == at + 1 {
            // What goes on with an operator is part of a type or an expression.
            break;
        }
        at = end;
    }
    marks
}

/// Past the token at `at`, or past the brackets that it opens.
fn after(code: &[Token], at: usize) -> usize {
    let mut depth = 0;
    for (index, token) in code.iter().enumerate().skip(at) {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index + 1;
        }
    }
    code.len()
}

/// A constraint ends where a second operand or an attribute follows one with no operator between.
fn after_constraint(code: &[Token], mut at: usize) -> usize {
    let (mut angles, mut is_complete) = (0, false);
    while let Some(token) = code.get(at) {
        if is_complete && angles == 0 && (token.kind == Kind::Word || token.text == "[") {
            break;
        }
        angles += i32::from(token.text == "<") - i32::from(token.text == ">");
        is_complete = !matches!(token.text, "&&" | "||" | "::" | "!" | "requires");
        at = after(code, at);
    }
    at
}

fn items(code: &[Token], inside: Range<usize>) -> Vec<Range<usize>> {
    let (mut items, mut start, mut at) = (Vec::new(), inside.start, inside.start);
    while at < inside.end {
        if code[at].text == "," {
            items.push(start..at);
            start = at + 1;
        }
        at = after(code, at);
    }
    items.push(start..inside.end);
    items.retain(|item| !item.is_empty());
    items
}

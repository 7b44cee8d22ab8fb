//! Which way an `#if` goes in the usual build: Clang on 64-bit Linux, with every feature
//! test passed and no option set.

use std::collections::HashMap;

use crate::c::lexer::{Kind, Token};

/// Later than any version that code asks for.
const RECENT: i64 = 999_999;
const MAX_DEPTH: u32 = 64;
/// From the loosest to the tightest.
const OPERATORS: [&[&str]; 6] =
    [&["||"], &["&&"], &["==", "!="], &["<", ">", "<=", ">="], &["+", "-"], &["*"]];

pub struct Build<'t> {
    defined: HashMap<&'t str, i64>,
    depth: u32,
}

impl<'t> Build<'t> {
    pub fn new(is_cpp: bool) -> Self {
        let version = if is_cpp { "__cplusplus" } else { "__STDC_VERSION__" };
        let names = ["__clang__", "__STDC__", "__linux__", "__unix__", "__x86_64__", "__LP64__"];
        let recent = names.into_iter().chain([version]).map(|name| (name, RECENT));
        // Clang says that it is GCC 4.2.
        Self { defined: recent.chain([("__GNUC__", 4), ("__GNUC_MINOR__", 2)]).collect(), depth: 0 }
    }

    pub fn define(&mut self, name: &'t str, mut body: &[Token]) {
        let value = self.binary(&mut body, 0);
        self.defined.insert(name, value);
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    /// `directive` is `if`, `ifdef`, `else` or the like.
    pub fn takes(&mut self, directive: &str, mut condition: &[Token]) -> bool {
        let is_defined = condition.first().is_some_and(|name| self.value(name.text).is_some());
        match directive {
            "ifdef" | "elifdef" => is_defined,
            "ifndef" | "elifndef" => !is_defined,
            "else" => true,
            _ => self.binary(&mut condition, 0) != 0,
        }
    }

    fn value(&self, name: &str) -> Option<i64> {
        let is_feature_test = name.starts_with("HAVE_") || name.starts_with("__has_");
        self.defined.get(name).copied().or(is_feature_test.then_some(1))
    }

    fn binary(&mut self, rest: &mut &[Token], level: usize) -> i64 {
        let Some(operators) = OPERATORS.get(level) else { return self.operand(rest) };
        let mut left = self.binary(rest, level + 1);
        while let Some(operator) = take(rest, |token| operators.contains(&token.text)) {
            let right = self.binary(rest, level + 1);
            left = match operator.text {
                "+" => left.saturating_add(right),
                "-" => left.saturating_sub(right),
                "*" => left.saturating_mul(right),
                "||" => (left != 0 || right != 0).into(),
                "&&" => (left != 0 && right != 0).into(),
                "==" => (left == right).into(),
                "!=" => (left != right).into(),
                "<" => (left < right).into(),
                ">" => (left > right).into(),
                "<=" => (left <= right).into(),
                _ => (left >= right).into(),
            };
        }
        left
    }

    fn operand(&mut self, rest: &mut &[Token]) -> i64 {
        let Some(token) = take(rest, |_| self.depth < MAX_DEPTH) else { return 0 };
        self.depth += 1;
        let value = match token.text {
            "!" => (self.operand(rest) == 0).into(),
            "(" => {
                let inside = self.binary(rest, 0);
                take(rest, |token| token.text == ")");
                inside
            }
            "defined" => {
                let open = take(rest, |token| token.text == "(");
                let name = take(rest, |_| true);
                take(rest, |_| open.is_some());
                name.is_some_and(|name| self.value(name.text).is_some()).into()
            }
            digits if token.kind == Kind::Number => {
                digits.trim_end_matches(['u', 'U', 'l', 'L']).parse().unwrap_or(1)
            }
            character if token.kind == Kind::Character => {
                character.bytes().nth_back(1).unwrap_or(0).into()
            }
            name => {
                if take(rest, |token| token.text == "(").is_some() {
                    while take(rest, |_| true).is_some_and(|token| token.text != ")") {}
                }
                // What is compared by size is a version or a limit from some other header.
                let is_measured =
                    rest.first().is_some_and(|next| OPERATORS[3].contains(&next.text));
                self.value(name).unwrap_or(if is_measured && !name.starts_with('_') {
                    RECENT
                } else {
                    0
                })
            }
        };
        self.depth -= 1;
        value
    }
}

/// Names that start with an underscore are the compiler's to define.
pub fn asks_only_about_system(condition: &[Token]) -> bool {
    let mut names = condition.iter().filter(|it| it.kind == Kind::Word && it.text != "defined");
    names.all(|name| name.text.starts_with('_') || name.text == "WIN32")
}

fn take<'t>(rest: &mut &[Token<'t>], is_wanted: impl Fn(&Token) -> bool) -> Option<Token<'t>> {
    let (first, others) = rest.split_first().filter(|(first, _)| is_wanted(first))?;
    *rest = others;
    Some(*first)
}

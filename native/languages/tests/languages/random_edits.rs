//! Random programs, each written in two random layouts and once with a token changed.
//!
//! A program is grown from templates. In them `$e` is an expression, `$s` a statement, `$t` a
//! string and `$a|b` one of some tokens. `_` allows a line break and a comment, `,?` is an optional
//! comma, `;` ends a statement, and `>>` and `<<` surround the statements of a block.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::table::symbols;

const PROGRAMS: usize = 150;
const DEPTH: u32 = 4;

struct Syntax {
    path: &'static str,
    function: &'static str,
    statements: &'static [&'static str],
    expressions: &'static [&'static str],
    comment: &'static str,
    quotes: [&'static str; 2],
    /// Whether a line break is only allowed after a comma, as in Go's lists.
    needs_last_comma: bool,
}

const ATOMS: &[&str] = &["$a|b|c", "$1|2|3.5", "$t"];

#[test]
fn python() {
    check(&Syntax {
        path: "a.py",
        function: "def run ( _ $a|b ,? ) : >> $s $s <<",
        statements: &[
            "$x|y $=|+= $e ;",
            "return $e ;",
            "if $e : >> $s << else : >> $s $s <<",
            "for $x|y in $e : >> $s <<",
        ],
        expressions: &[
            "( _ $e _ $+|-|*|<|and|or _ $e _ )",
            "( $-|~|not $e )",
            "( $e _ if $e _ else $e )",
            "$f|g ( _ $e , _ $k|m = $e ,? )",
            "[ _ $e , _ $e ,? ]",
            "{ $e : _ $e ,? }",
            "( lambda $x|y : $e )",
        ],
        comment: "#",
        quotes: ["\"", "'"],
        needs_last_comma: false,
    });
}

#[test]
fn go() {
    check(&Syntax {
        path: "a.go",
        function: "package a ; func run ( _ $a|b int ,? ) { >> $s $s << }",
        statements: &[
            "$x|y $=|:=|+= _ $e ;",
            "return $e ;",
            "if $x|y == $e { >> $s << } else { >> $s $s << } ;",
            "for $x|y := range $e { >> $s << } ;",
        ],
        expressions: &[
            "( _ $e $+|-|*|<|&& _ $e )",
            "( $-|!|^ $e )",
            "$f|g ( _ $e , _ $e ,? )",
            "( [ ] $T|U { _ $e , _ $e ,? } )",
            "$f|g . _ $k|m [ _ $e ]",
        ],
        comment: "//",
        quotes: ["\"", "`"],
        needs_last_comma: true,
    });
}

#[test]
fn typescript_and_javascript() {
    for path in ["a.ts", "a.js"] {
        check(&Syntax {
            path,
            function: "function run ( _ $a|b ,? ) _ { >> $s $s << }",
            statements: &[
                "$x|y $=|+= _ $e ;",
                "return $e ;",
                "if ( _ $e _ ) _ { >> $s << } _ else { >> $s $s << }",
                "for ( $let|const $x|y of $e ) { >> $s << }",
            ],
            expressions: &[
                "( _ $e _ $+|-|*|===|&&|?? _ $e _ )",
                "( $-|!|typeof $e )",
                "( $e _ ? $e _ : $e )",
                "$f|g _ $.|?. $k|m ( _ $e , _ $e ,? )",
                "[ _ $e , _ $e ,? ]",
                "( { _ $k|m : _ $e ,? } )",
                "( $x|y => _ $e )",
            ],
            comment: "//",
            quotes: ["\"", "'"],
            needs_last_comma: false,
        });
    }
}

#[derive(Clone)]
enum Part {
    /// A token, or a place where layout can vary.
    Fixed(&'static str),
    Choice {
        among: Vec<&'static str>,
        chosen: usize,
        is_string: bool,
    },
    StartExpression,
    EndExpression,
}

fn check(syntax: &Syntax) {
    let rng = &mut TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let fingerprint = |text: &str| symbols(syntax.path, text).expect("it parses")[1].fingerprint;
    for _ in 0..PROGRAMS {
        let mut program = Vec::new();
        grow(syntax, syntax.function, DEPTH, rng, &mut program);
        let original = lay_out(syntax, &program, rng);
        let reformatted = lay_out(syntax, &program, rng);
        let edited = lay_out(syntax, &change_one_token(program, rng), rng);
        assert_ne!(original, reformatted);
        let expected = fingerprint(&original);
        assert!(expected == fingerprint(&reformatted), "layout counts:\n{original}\n{reformatted}");
        assert!(expected != fingerprint(&edited), "an edit is missed:\n{original}\n{edited}");
    }
}

fn below(limit: usize, rng: &mut TestRng) -> usize {
    rng.next_u32() as usize % limit
}

fn pick<'a>(among: &[&'a str], rng: &mut TestRng) -> &'a str {
    among[below(among.len(), rng)]
}

fn grow(syntax: &Syntax, from: &'static str, depth: u32, rng: &mut TestRng, into: &mut Vec<Part>) {
    for word in from.split(' ') {
        let is_last_level = depth <= 1;
        match word.strip_prefix('$') {
            None => into.push(Part::Fixed(word)),
            Some("s") => {
                let templates =
                    if is_last_level { &syntax.statements[..2] } else { syntax.statements };
                grow(syntax, pick(templates, rng), depth.saturating_sub(1), rng, into);
            }
            Some("e") => {
                let templates = if is_last_level { ATOMS } else { syntax.expressions };
                into.push(Part::StartExpression);
                grow(syntax, pick(templates, rng), depth.saturating_sub(1), rng, into);
                into.push(Part::EndExpression);
            }
            Some(choices) => {
                let is_string = choices == "t";
                let among: Vec<&str> =
                    if is_string { "|a|a b|a  b|# a|// a" } else { choices }.split('|').collect();
                into.push(Part::Choice { chosen: below(among.len(), rng), among, is_string });
            }
        }
    }
}

fn change_one_token(mut program: Vec<Part>, rng: &mut TestRng) -> Vec<Part> {
    loop {
        let at = below(program.len(), rng);
        if let Part::Choice { among, chosen, .. } = &mut program[at] {
            *chosen = (*chosen + 1 + below(among.len() - 1, rng)) % among.len();
            return program;
        }
    }
}

fn lay_out(syntax: &Syntax, program: &[Part], rng: &mut TestRng) -> String {
    let indent = pick(&["  ", "    ", "\t"], rng);
    let line_end = |rng: &mut TestRng| match below(3, rng) {
        0 => format!("{} why\n", syntax.comment),
        1 => "\n\n".to_owned(),
        _ => "\n".to_owned(),
    };
    let (mut text, mut level, mut parentheses) = (String::new(), 0, Vec::new());
    for part in program {
        let piece = match part {
            Part::StartExpression => {
                let count = below(5, rng).saturating_sub(2);
                parentheses.push(count);
                "(".repeat(count)
            }
            Part::EndExpression => ")".repeat(parentheses.pop().expect("it has started")),
            Part::Choice { among, chosen, is_string } => {
                let quote = if *is_string { pick(&syntax.quotes, rng) } else { "" };
                [quote, among[*chosen], quote].concat()
            }
            Part::Fixed("_") if below(3, rng) == 0 => line_end(rng),
            Part::Fixed("_") => continue,
            Part::Fixed(",?") if syntax.needs_last_comma => pick(&["", ",", ",\n"], rng).into(),
            Part::Fixed(",?") => pick(&["", "\n", ",", ",\n"], rng).into(),
            Part::Fixed(";") => pick(&["", ";"], rng).to_owned() + &line_end(rng),
            Part::Fixed(">>") => {
                level += 1;
                line_end(rng)
            }
            Part::Fixed("<<") => {
                level -= 1;
                continue;
            }
            Part::Fixed(token) => (*token).to_owned(),
        };
        let is_bracket = |each: char| "()[]{},".contains(each);
        if piece.is_empty() {
            continue;
        } else if text.ends_with('\n') {
            text += &indent.repeat(level);
        } else if text.ends_with(is_bracket) || piece.starts_with(is_bracket) {
            text += pick(&["", " "], rng);
        } else if !text.is_empty() {
            text += pick(&[" ", "  ", "\t"], rng);
        }
        text += &piece;
    }
    text.replace('\n', pick(&["\n", "\r\n"], rng))
}

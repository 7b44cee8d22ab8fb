//! Generated code nests deeper than a thread's stack would allow a recursive walk to follow.

use crate::table::symbols;

const FRAMES: &[(&str, &str)] = &[
    ("a.py", "def run():\n    return …\n"),
    ("a.go", "package a\nfunc run() any { return … }\n"),
    ("a.ts", "function run() { return … }\n"),
    ("a.rs", "fn run() -> A { … }\n"),
    ("A.java", "Object run() { return …; }\n"),
    ("a.kt", "fun run(): Any { return … }\n"),
    ("a.c", "int run() { return …; }\n"),
    ("a.php", "<?php function run() { return …; }\n"),
    ("a.rb", "def run\n  …\nend\n"),
    ("A.cs", "object Run() { return …; }\n"),
];

/// The innermost operand, `…` in `expression`, must still count.
fn check(expression: &str) {
    for (path, frame) in FRAMES {
        let program = frame.replace('…', expression);
        let fingerprint = |operand| {
            let found = symbols(path, &program.replace('…', operand)).ok();
            found.expect("deep code parses")[1].fingerprint
        };
        assert_ne!(fingerprint("a"), fingerprint("b"), "{path}");
    }
}

#[test]
fn parentheses_20_000_deep() {
    check(&format!("{}…{}", "(".repeat(20_000), ")".repeat(20_000)));
}

#[test]
fn calls_20_000_deep() {
    check(&format!("{}…{}", "f(".repeat(20_000), ")".repeat(20_000)));
}

#[test]
fn what_would_abort_a_grammar_s_scanner_is_a_syntax_error() {
    let long = "word ".repeat(60);
    for (path, code) in [
        ("a.kt", "val a = \"${b\n".repeat(600)),
        ("a.kt", "\"\n${".repeat(600)),
        ("a.rb", format!("a = <<~'SQL\n{long}\nb\n")),
        ("a.erb", format!("<% a = <<{}\nb %>", "A".repeat(256))),
    ] {
        assert!(symbols(path, &code).is_err(), "{path}");
    }
    let appending = |gap| {
        let code = format!("def run\n  out.text{gap}<<{gap}\"{long}\" + b\nend");
        symbols("a.rb", &code).expect("it parses")[1].fingerprint
    };
    assert_eq!(appending(""), appending(" "));
}

#[test]
fn an_expression_of_3_000_operands() {
    check(&format!("…{}", " + c".repeat(2_999)));
    check(&format!("…{}", ".c()".repeat(2_999)));
}

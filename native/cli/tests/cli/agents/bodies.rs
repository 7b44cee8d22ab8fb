//! Comments and line ends in and around the code that is replaced.

use super::{check, check_refused, check_removing, holding, replace, request, texts};

#[test]
fn a_comment_inside_stays_with_its_line_and_is_named_if_that_goes() {
    let before = "def f():\n    # Lock first.\n    lock()  # blocks\n    # Then pay.\n    pay(1)\n";
    let code = "def f():\n    log()\n    lock()\n    wait()";
    let after = "def f():\n    log()\n    # Lock first.\n    lock()  # blocks\n    wait()\n";
    let done = check("a.py#f", before, code, after);
    assert_eq!(texts(&done.kept), ["# Lock first.", "# blocks"]);
    assert_eq!(texts(&done.removed), ["# Then pay."]);
    let after = after.replace("    # Lock first.\n", "");
    let removed = check_removing("a.py#f", before, code, &["Lock first"], &after);
    assert_eq!(removed, ["# Lock first.", "# Then pay."]);

    let markup = "function f() {\n  return (\n    // Why.\n    <B />\n  );\n}\n";
    let code = "function f() {\n  return <A>\n    <B />\n  </A>;\n}\n";
    assert_eq!(texts(&check("a.jsx#f", markup, code, code).removed), ["// Why."]);
    let object = "const o = {\n  f() {}, // one\n};\n";
    check("a.js#f", object, "f() {} // two", &object.replace("one", "two"));
    check_refused("a.js#f", "function f() {} g();\n", "function f() {} // x", "changes_neighbours");
}

#[test]
fn lines_that_stay_keep_their_own_ends() {
    let before = "# Why.\r\n@a\ndef f():\r\n    return 1\r\n";
    check("a.py#f", before, "def f():\n    return 2", &before.replace('1', "2"));
}

#[test]
fn comments_that_stay_keep_their_bytes() {
    let saved = |value: &[u8]| [b"# Caf\xe9.\nX = ", value, b"  # th\xe9\n"].concat();
    for code in ["X = 2", "# Caf\u{fffd}.\nX = 2"] {
        let (repo, file) = holding("a.py#X", saved(b"1"));
        assert_eq!(replace(&repo, request("X", code)).unwrap().removed, []);
        assert_eq!(std::fs::read(repo.root.join(file)).unwrap(), saved(b"2"));
    }
}

/// Each `«»` is left out of the new code, in which each `1` is a `2`, and each `‹›` is new.
#[test]
fn what_the_new_code_does_not_replace_stays() {
    for (target, text) in [
        ("a.py#f", "«# The bank rejects large amounts.\n»‹# The result is cached.\n›def f(): 1"),
        ("a.py#f", "«# TODO: round\n»‹# TODO: cache\n›def f(): 1"),
        (
            "a.go#F",
            "package a\n\n«// TODO(bob): remove after\n// the move.\n»// F gives 1.\n«//\n// Deprecated: use G.\n// It is faster.\n»func F() {}",
        ),
        (
            "a.go#F",
            "package a\n\n«// TODO(bob): remove.\n// Deprecated: use G.\n»‹// F is new.\n›func F() {}",
        ),
        ("a.rb#f", "# Gives 1.\n«# FIXME: slow\n»def f; end"),
        (
            "a.rs#A",
            "«#[serde(deny_unknown_fields)]\n»‹#[serde(rename_all = \"camelCase\")]\n›struct A;",
        ),
        ("a.rs#f", "«#[cfg(unix)]\n»‹#[cfg(feature = \"x\")]\n›fn f() {}"),
        (
            "a.rs#A",
            "#[derive(B1, Clone)]\n#[repr(C1)]\nstruct A(«pub »u8, ‹bool, ›«#[serde(skip)] »u64);",
        ),
        (
            "a.rs#f",
            "fn f() {\n«    // Slow.\n    #[cfg(debug_assertions)]\n»    dump(1);\n    «#[cfg(unix)] »go(a, b, c);\n}",
        ),
        (
            "a.rs#f",
            "fn f() {\n    #[cfg(a)]\n    b();\n«    #[cfg(a)]\n»    c();\n    #[cfg(d = \"1\")]\n    e();\n}",
        ),
        (
            "A.java#f",
            "class A {\n\nvoid f() {\n«  @SuppressWarnings(\"unchecked\")\n»  T t = get(1);\n}\n\n}",
        ),
        ("a.py#f", "def f(a):\n«    # The bank needs this.\n»    return round(a, 1)«  # noqa»"),
        (
            "a.py#f",
            "def f(a):\n«    # The bank needs this.\n»‹    # Cached.\n›    # noqa\n    return a",
        ),
    ] {
        let without = |open: char, close: char| {
            let parts = text.split([open, close]).step_by(2);
            parts.collect::<String>().replace(['«', '»', '‹', '›'], "")
        };
        let code = without('«', '»').replace('1', "2");
        let code = code.split("\n\n").nth(1).unwrap_or(&code);
        let after = text.replace(['«', '»', '‹', '›'], "").replace('1', "2");
        check(target, &without('‹', '›'), code, &after);
    }
}

#[test]
fn a_comment_follows_its_line_into_a_block() {
    let before = "def f():\n    # Once,\n    # only.\n    pay(1)\n";
    let after = "def f():\n    if due:\n        # Once,\n        # only.\n        pay(2)\n";
    check("a.py#f", before, "def f():\n    if due:\n        pay(2)", after);
}

#[test]
fn a_statements_attribute_is_named_if_it_goes() {
    let before = "fn f() {\n    #[cfg(unix)]\n    dump();\n}\n";
    for (code, remove) in [("fn f() {\n    dump();\n}\n", &["cfg"][..]), ("fn f() {}\n", &[])] {
        assert_eq!(check_removing("a.rs#f", before, code, remove, code), ["#[cfg(unix)]"]);
    }
}

#[test]
fn a_property_may_turn_into_an_expression() {
    let before = "class A {\n  int f { get { return 1; } }\n}\n";
    check("A.cs#f", before, "int f => 2;", "class A {\n  int f => 2;\n}\n");
}

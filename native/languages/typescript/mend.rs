//! Valid TypeScript that the grammar calls an error.

use std::sync::LazyLock;

use regex::Regex;
use shadowgraph_syntax::{Mending, Node};

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // Keywords as names: `export { type }`, `{ abstract: string }`, `using.close()`.
    (r"[{,]…(t)ype…(?:as\s+[\w$]+…)?[,}]", &["_"]),
    (r"\b(a)(?:bstract|ccessor)\s*[:;,.?!=(<)}]", &["_"]),
    (r"\b(u)sing\s*[:;,.?=()}\]]", &["_"]),
    // After `let`, which can be a name itself, these are taken for operators.
    (r"\blet\s+(?:(a)s|(s)atisfies)\s*(?:[=;,:!)}]|(?:of|in)\s|\n)", &["_"; 2]),
    // In the label of a tuple's element.
    (
        r"[\[,]…(?:\.\.\.)?(?:(a)ny|(b)oolean|(n)(?:umber|ever|ew)|(o)bject|(s)(?:tring|ymbol)|(u)nknown)\??:",
        &["_"; 6],
    ),
    // After a line with no semicolon, `in_stock` is taken for the operator `in`.
    (r"(?m)(?:^|\*/)[ \t]*(i)n(?:stanceof)?(?:[_$0-9]|[ \t]*[=;])", &["_"]),
    // The attributes of a re-export become a statement of their own.
    (
        r#"\bexport\s*(?:type\s*)?(?:\{[^{}]*\}|\*(?:\s*as\s+\S+)?)\s*from\s*["'][^"'\n]*["']()[ \t]*(?:(with)|(assert))\s*\{"#,
        &[";", "void", "typeof"],
    ),
    (r"\bfor\s*(?:await\s*)?\(\s*(?:(await)\s+)?(using)\s+[\w$]+\s+of\b", &["", "const"]),
    (r"(?:\b(await)\s+)?\b(using)[ \t]+[\w$]+[ \t]*:[^=;\n]+=", &["", "const"]),
    // Modifiers that the grammar only knows alone, or in another order.
    (r#"\b(?:static|override|abstract|declare)[ \t]+(accessor)[ \t]+[\w$#\["']"#, &[""]),
    (r"\bstatic[ \t]+(declare)[ \t]+[\w$#]", &[""]),
    (r"\babstract[ \t]+(override)[ \t]+readonly\s", &[""]),
    // A leading `|` shows that `f<typeof import("m")>()` is no comparison.
    (r"<()\s*(?:typeof\s+)?import\([^()]*\)[^()<>,;]*>\(\s*\)", &["|"]),
    // With an argument it does pass for one, and must read the same with a trailing comma.
    (r"<\s*(?:typeof\s+)?import\([^()]*\)[^()<>,;]*>\([^()]*(),()\s*\)", &["/*", "*/"]),
    (r"\bkeyof\s+()import\([^()]*\)(?:\.[\w$]+)+()\s*[;,)>\]|&=}\n]", &["(|", ")"]),
    (r"<()<[A-Z][\w$]*(?:(?:,|\s+extends)\s[^()\n]*)?>\(", &[" "]),
    (r"\b(export)\s+import\s+(?:type\s+)?[\w$]+\s*=\s*require\b", &[""]),
    // The signature of a function with no name.
    (
        r"\bexport\s+default\s+(?:async\s+)?function\s*(?:<[^()]*>)?\((?:[^()]|\([^()]*\))*\)(?::[^;{}\n]*)?();",
        &["{}"],
    ),
    (r"\bimport\s+(source)\s+[\w$]+\s+from\b", &[""]),
    (r"\bimport(\.(?:source|defer))\(", &[""]),
    // A tagged template may hold what is no escape.
    (
        r"\\(?:(u)(?:[[:xdigit:]]{0,3}[^[:xdigit:]{]|\{[[:xdigit:]]*[^[:xdigit:]}])|(x)[[:xdigit:]]?[^[:xdigit:]])",
        &["_"; 2],
    ),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
    call_generic_tags(mending);
    hide_ampersands_in_jsx(mending);
}

/// ``styled.div<{ wide: boolean }>`…` `` is read as if `()` came before the template.
fn call_generic_tags(mending: &mut Mending) {
    let text = mending.text();
    let mut trial = mending.clone();
    let mut ends = text.match_indices(">`").map(|(at, _)| at + 1).peekable();
    if ends.peek().is_none() {
        return;
    }
    for end in ends.filter(|&end| !text[..end].ends_with("=>")) {
        trial.insert(end, "()");
    }
    let is_of_a_tag = |node: Node| {
        node.kind() == "type_arguments" && text[node.end() as usize..].starts_with('`')
    };
    for arguments in trial.find_nodes(is_of_a_tag) {
        // `tag<Props>` passes for two comparisons, and has the fingerprint of those.
        if !mending.can_read(&format!("let a = tag{}``;", &text[arguments.clone()])) {
            mending.insert(arguments.end, "()");
        }
    }
}

/// The grammar takes each `&` in JSX for the start of an entity. A `|` is at home both there and
/// wherever code has a `&`, so a trial with those shows which is which.
fn hide_ampersands_in_jsx(mending: &mut Mending) {
    static AMPERSAND: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("&(?:[a-z]+;)?").expect("the pattern is valid"));
    let text = mending.text();
    let bare = AMPERSAND.find_iter(text).filter(|found| found.len() == 1);
    let bare: Vec<usize> = bare.map(|found| found.start()).collect();
    if bare.is_empty() || !text.contains("</") && !text.contains("/>") {
        return;
    }
    let mut trial = mending.clone();
    for &at in &bare {
        trial.replace(at..at + 1, "|");
    }
    let is_prose = |node: Node| match node.kind() {
        "string" => node.parent().is_some_and(|parent| parent.kind() == "jsx_attribute"),
        kind => kind == "jsx_text",
    };
    for prose in trial.find_nodes(is_prose) {
        let later = &bare[bare.partition_point(|&at| at < prose.start)..];
        for &at in later.iter().take_while(|&&at| at < prose.end) {
            mending.replace(at..at + 1, "|");
        }
    }
}

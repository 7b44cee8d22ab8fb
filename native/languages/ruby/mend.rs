//! Valid Ruby that the grammar calls an error.

use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // A block that is passed on without a name, and is not followed at once by `)`. The first
    // alternative passes over parameters.
    (
        r"(?m)\bdef [^\s(]+ ?\([^()]*\)|(?:[,(](?:\s|#[^\n]*\n)*|[\w?!] )&()(?:\s|#[^\n]*\n)+(?:[)}]|(?:end|else|elsif|when|rescue|ensure|def|if|unless)\b|\z)|,[ \t]*&()[ \t]*(?:#[^\n]*)?$",
        &["nil"; 2],
    ),
    // `def greet = puts "hi"`. The first alternative passes over keywords.
    (
        r#"(?m)\bdef [\w.?!]+(?:\([^()\n]*\) *| +)= *(?:(?:if|unless|case|while|until|not|defined\?) |[\w.:@?!]+ do\b)|\bdef [\w.?!]+(?:\([^()\n]*\) *| +)= *[\w.:@]*[a-z_0-9][?!]?() (?:[A-Z0-9@$]|:\w|"[^"\n]*"|'[^'\n]*'|[a-z_]\w*(?:[,.:(\[]|$))(?:"[^"\n]*"|'[^'\n]*'|,[ \t]*\n|[^"'#;\n])*()"#,
        &["(", ")"],
    ),
    // A logical operator at the start of a line. The line before must not open a heredoc.
    (r"(?m)^(?:[^\n#<]|<[^<\n])+()\n[ \t]*(?:&&|\|\||and |or )", &["\\"]),
    // A lambda's own variables.
    (r"->[ \t]*\([^()\n;]+(;)", &[","]),
    (r"\bdef !(@)", &[""]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
}

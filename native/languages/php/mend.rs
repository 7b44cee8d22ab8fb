//! Valid PHP that the grammar calls an error.

use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // Keywords as the names of arguments and functions, and of keys and properties in a string.
    (
        r"[(,]…(?:(c)lone|(i)nclude|(l)ist|(n)ew|(p)rint|(r)equire|(y)ield)(?:_once)?\s*:[^:]",
        &["_"; 7],
    ),
    (r"\b(?:(e)num|(r)eadonly)\(", &["_"; 2]),
    (r"\$\w+(?:\[(?:true|false|null)\]|\[([a-z])[a-z_]+\]|\??->([a-z])[a-z_]+\b)", &["_"; 2]),
    // Several values after `<?=`.
    (r"<\?=()(?:[^?,]|\?+[^?>])+,", &[" echo "]),
    // All that follows is data.
    (r"(?m)\b__(?i:halt_compiler)\s*\(\s*\)\s*;()", &["?>"]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
}

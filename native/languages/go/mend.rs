//! Valid Go that the grammar calls an error.

use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // The type parameters of a method.
    (r"(?m)^func \([^()]*\) \w+(\[(?:[^\[\]]|\[[^\[\]]*\])*\])\(", &[""]),
    (r"\bconst\s*\([^()\n]*[^;\s()]()[ \t]*\)", &[";"]),
    // `new` of a value that starts on a later line.
    (r"\b(n)ew\([ \t]*\n", &["_"]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
}

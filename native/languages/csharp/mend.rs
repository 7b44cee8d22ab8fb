//! Valid C# that the grammar calls an error.

use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    // `*next++ = value`.
    (r"\*\w+(\+\+|--)\s*[-+|&^]?=[^=]", &[""]),
    // One character of a double-byte encoding, which is two here.
    (r"(')[^\x00-\x7f][^'\\\n](')", &["\""; 2]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
}

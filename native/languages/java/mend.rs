//! Valid Java that the grammar calls an error.

use shadowgraph_syntax::Mending;

use crate::mends::Rewrites;

static REWRITES: Rewrites = Rewrites::new(&[
    (r"[\w>\]]\s+((?:@[\w.]+(?:\([^()]*\))?\s*)+)\.\.\.", &[""]),
    // An octal number.
    (r"[^\w.]0(_)[0-7_]", &["0"]),
]);

pub fn mend(mending: &mut Mending) {
    REWRITES.apply(mending);
}

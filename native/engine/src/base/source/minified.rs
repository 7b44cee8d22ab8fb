//! Tells a minified file from code that has long lines of data.

use std::cell::LazyCell;

use shadowgraph_syntax::Node;

/// A file is minified if most of it is in lines longer than this that are dense with code.
const LONG_LINE_BYTES: usize = 5000;
/// A dense line has one of these in each hundred bytes.
const PUNCTUATION: [char; 3] = [';', '{', '('];

/// What is inside a string or a comment of any kind does not count. Only a parse can tell what is.
pub fn is_shown_by(root: Node) -> bool {
    let offsets = LazyCell::new(|| {
        let is_one = |node: &Node| node.kind().len() == 1 && node.text().starts_with(PUNCTUATION);
        root.following().filter(is_one).map(|node| node.start() as usize).collect::<Vec<_>>()
    });
    let before = |offset: usize| offsets.partition_point(|&each| each < offset);
    let (mut start, mut dense) = (0, 0);
    for line in root.source().split('\n') {
        let end = start + line.len();
        if line.len() > LONG_LINE_BYTES && before(end) - before(start) > line.len() / 100 {
            dense += line.len();
        }
        start = end + 1;
    }
    dense > root.source().len() / 2
}

//! Tells a minified file from code that has long lines of data.

use std::cell::LazyCell;

use shadowgraph_syntax::Node;

/// A file is minified if most of it is in lines longer than this that are dense with code.
const LONG_LINE_BYTES: usize = 5000;
/// A dense line has one of these in each hundred bytes.
const PUNCTUATION: [char; 3] = [';', '{', '('];
/// A smaller file is quick to parse.
const LARGE_FILE_BYTES: usize = 128 << 10;

/// Spares parsing a large bundle, by a rough idea of what is a string.
pub fn is_evident(text: &str) -> bool {
    text.len() > LARGE_FILE_BYTES && is_mostly_dense(text, |_, line| count_outside_quotes(line))
}

/// What is inside a string or a comment of any kind does not count.
pub fn is_shown_by(root: Node) -> bool {
    let offsets = LazyCell::new(|| {
        let is_one = |node: &Node| node.kind().len() == 1 && node.text().starts_with(PUNCTUATION);
        root.following().filter(is_one).map(|node| node.start() as usize).collect::<Vec<_>>()
    });
    is_mostly_dense(root.source(), |start, line| {
        let before = |offset: usize| offsets.partition_point(|&each| each < offset);
        before(start + line.len()) - before(start)
    })
}

/// `count` is given a line and its offset.
fn is_mostly_dense(text: &str, count: impl Fn(usize, &str) -> usize) -> bool {
    let (mut start, mut dense) = (0, 0);
    for line in text.split('\n') {
        if line.len() > LONG_LINE_BYTES && count(start, line) > line.len() / 100 {
            dense += line.len();
        }
        start += line.len() + 1;
    }
    dense > text.len() / 2
}

fn count_outside_quotes(line: &str) -> usize {
    let (mut letters, mut quote, mut count) = (line.chars(), None, 0);
    while let Some(letter) = letters.next() {
        match quote {
            Some(_) if letter == '\\' => _ = letters.next(),
            Some(open) => quote = Some(open).filter(|_| letter != open),
            None if matches!(letter, '"' | '\'' | '`') => quote = Some(letter),
            None => count += usize::from(PUNCTUATION.contains(&letter)),
        }
    }
    count
}

//! Which line of the new code took the place of which line of the old.

use rustc_hash::{FxHashMap, FxHashSet};

use super::counterparts::{counterparts, words};
use super::indentation::{line_end, line_start};
use super::version::Site;

struct Changed<'v> {
    start: usize,
    code: &'v str,
    words: FxHashSet<&'v str>,
    /// The nearest unchanged lines above and below, by their offsets in the new code.
    between: [Option<usize>; 2],
}

/// By their offsets, old to new. A changed line's successor is the most alike in the same stretch,
/// and shares at least half of its words.
pub(super) fn successors<'v>(old: &Site<'v>, new: &Site<'v>) -> FxHashMap<usize, usize> {
    let mut lines = unchanged(old, new);
    let in_new: FxHashSet<usize> = lines.values().copied().collect();
    let was = changed(old, |start| lines.get(&start).copied());
    let is = changed(new, |start| in_new.get(&start).copied());
    let found = counterparts(&was, &is, |left, right| {
        if left.between[0] != right.between[0] && left.between[1] != right.between[1] {
            return None;
        }
        if left.code == right.code {
            return Some(usize::MAX);
        }
        let most = left.words.len().max(right.words.len()).max(1);
        Some(100 * left.words.intersection(&right.words).count() / most).filter(|it| *it >= 50)
    });
    lines.extend(was.iter().zip(found).filter_map(|(line, at)| Some((line.start, is[at?].start))));
    lines
}

/// A line that occurs more often or less is not among them.
fn unchanged<'v>(old: &Site<'v>, new: &Site<'v>) -> FxHashMap<usize, usize> {
    let mut places: FxHashMap<&str, [Vec<usize>; 2]> = FxHashMap::default();
    for (side, site) in [old, new].into_iter().enumerate() {
        for (start, code) in code_lines(site) {
            places.entry(code).or_default()[side].push(start);
        }
    }
    let same = places.into_values().filter(|[old, new]| old.len() == new.len());
    same.flat_map(|[old, new]| old.into_iter().zip(new)).collect()
}

/// `unchanged_at` says where a line is in the new code, if it is unchanged.
fn changed<'v>(site: &Site<'v>, unchanged_at: impl Fn(usize) -> Option<usize>) -> Vec<Changed<'v>> {
    let (mut lines, mut above, mut stretch) = (Vec::<Changed>::new(), None, 0);
    for (start, code) in code_lines(site) {
        if let Some(at) = unchanged_at(start) {
            for line in &mut lines[stretch..] {
                line.between[1] = Some(at);
            }
            (above, stretch) = (Some(at), lines.len());
        } else {
            let words = words(code).collect();
            lines.push(Changed { start, code: code.trim_start(), words, between: [above, None] });
        }
    }
    lines
}

fn code_lines<'v>(site: &Site<'v>) -> Vec<(usize, &'v str)> {
    let lines = site.version.lines(site.range.clone());
    let lines = lines.filter(|line| site.version.starts_with_code(*line));
    lines.map(|line| (line.0, code_of(site, line))).collect()
}

pub(super) fn line_at<'v>(site: &Site<'v>, offset: usize) -> (usize, &'v str) {
    let before = site.source().floor_char_boundary(offset);
    let start = line_start(site.source(), before);
    (start, &site.source()[start..line_end(site.source(), start)])
}

/// Without the comment at its end.
pub(super) fn code_of<'t>(site: &Site, (start, line): (usize, &'t str)) -> &'t str {
    let line = line.trim_end();
    match site.version.comment_at((start + line.len()).saturating_sub(1)) {
        Some(comment) => line[..comment.range.start.saturating_sub(start)].trim_end(),
        None => line,
    }
}

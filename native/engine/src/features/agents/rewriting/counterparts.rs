//! Which part of the new code stands for which part of the old.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use shadowgraph_syntax::anatomy::{Declared, Mark, Sort};

use super::version::Site;

/// The symbol, or something that is declared in it.
pub(super) struct Pair<'v> {
    /// Qualified.
    pub name: String,
    pub old: &'v Declared,
    pub new: Option<&'v Declared>,
    /// The index of the pair that it is declared in.
    pub outer: Option<usize>,
    /// False for a field, a parameter and the like.
    pub is_symbol: bool,
    /// For each mark of the old head, the index of its counterpart in the new.
    pub marks: Vec<Option<usize>>,
}

/// The symbol comes first, and everything before what is declared in it.
pub(super) fn pair_up<'v>(old: &Site<'v>, new: &Site<'v>) -> Vec<Pair<'v>> {
    let pair = |name, index: usize, heir: Option<usize>, outer| {
        let (was, is) = (old.version.declared(index), heir.map(|at| new.version.declared(at)));
        let head = is.map_or(&[][..], |declared| &declared.head);
        let marks = counterparts(&was.head, head, |left, right| {
            likeness_of_marks((left, old.source()), (right, new.source()))
        });
        let is_symbol = index < old.version.symbols.len();
        Pair { name, old: was, new: is, outer, is_symbol, marks }
    };
    let name = old.version.symbols[old.symbol].name.qualified.clone();
    let mut pairs = vec![pair(name, old.symbol, Some(new.symbol), None)];
    let mut next = 0;
    while let Some(&Pair { old: was, new: is, .. }) = pairs.get(next) {
        let candidates = is.map_or(&[][..], |declared| &declared.inner);
        let found = counterparts(&was.inner, candidates, |&left, &right| {
            let (left, right) = (old.version.declared(left), new.version.declared(right));
            // A constructor is renamed with its class.
            let are_constructors = left.name == was.name && right.name == is?.name;
            let from_name = |site: &Site<'v>, it: &Declared| {
                site.source().get(it.name_start..it.range.end).unwrap_or_default()
            };
            if left.is_positional && right.is_positional {
                return Some(is_same_text(from_name(old, left), from_name(new, right)).into());
            }
            (left.name == right.name || are_constructors)
                .then(|| likeness(from_name(old, left), from_name(new, right)))
        });
        for (&index, heir) in was.inner.iter().zip(found) {
            let name = format!("{}.{}", pairs[next].name, old.version.declared(index).name);
            pairs.push(pair(name, index, heir.map(|at| candidates[at]), Some(next)));
        }
        next += 1;
    }
    pairs
}

pub(super) fn is_same_text(left: &str, right: &str) -> bool {
    likeness(left, right) == usize::MAX
}

pub(super) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|each: char| !each.is_alphanumeric() && each != '_').filter(|word| !word.is_empty())
}

/// For each old item, the index of a new one. The most alike are paired first, then those in order.
pub(super) fn counterparts<T>(
    old: &[T],
    new: &[T],
    likeness: impl Fn(&T, &T) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut candidates = Vec::new();
    for (from, left) in old.iter().enumerate() {
        for (to, right) in new.iter().enumerate() {
            candidates.extend(likeness(left, right).map(|score| (Reverse(score), from, to)));
        }
    }
    candidates.sort_unstable();
    let (mut found, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    for (_, from, to) in candidates {
        if found[from].is_none() && !is_taken[to] {
            (found[from], is_taken[to]) = (Some(to), true);
        }
    }
    found
}

/// For how long two texts agree, whitespace aside. The most if they do so throughout.
fn likeness(left: &str, right: &str) -> usize {
    let [mut left, mut right] = [left, right].map(|it| it.chars().filter(|c| !c.is_whitespace()));
    let mut shared = 0;
    loop {
        match (left.next(), right.next()) {
            (None, None) => return usize::MAX,
            (one, other) if one == other => shared += 1,
            _ => return shared,
        }
    }
}

/// None unless one is a version of the other.
pub(super) fn likeness_of_marks(old: (&Mark, &str), new: (&Mark, &str)) -> Option<usize> {
    let [left, right] = [old, new].map(|(mark, source)| &source[mark.range.clone()]);
    let (old, new, score) = (old.0, new.0, likeness(left, right));
    let are_versions = match (old.sort, new.sort) {
        (Sort::Token | Sort::Fixed, _) => old.sort == new.sort && score == usize::MAX,
        (Sort::Doc, Sort::Doc) => true,
        (Sort::Comment | Sort::Doc, Sort::Comment | Sort::Doc) => {
            score == usize::MAX || is_reworded(left, right)
        }
        (one, other) => one == other && is_same_name(&old.key, &new.key) && share_option(old, new),
    };
    are_versions.then_some(score)
}

/// One may be qualified further than the other.
fn is_same_name(left: &str, right: &str) -> bool {
    let qualifies = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|path| path.ends_with(['.', ':', '\\']))
    };
    left == right || qualifies(left, right) || qualifies(right, left)
}

fn share_option(old: &Mark, new: &Mark) -> bool {
    old.options.is_empty()
        || new.options.is_empty()
        || old.options.iter().any(|option| new.options.contains(option))
}

/// They share most of their words.
fn is_reworded(old: &str, new: &str) -> bool {
    let [left, right] = [old, new].map(|text| words(text).collect::<FxHashSet<_>>());
    2 * left.intersection(&right).count() > left.len().max(right.len())
}

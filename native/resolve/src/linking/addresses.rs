//! Which routes a path can mean, and how well each fits.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::wiring::wires::UNKNOWN;

/// Hosts that mean the application itself.
const OWN_HOSTS: [&str; 7] =
    ["localhost", "127.0.0.1", "0.0.0.0", "test", "testserver", "example.com", "www.example.com"];

/// A path as a client asks for it.
pub(super) struct Asked<'t> {
    segments: Vec<&'t str>,
    ends_in_slash: bool,
    /// Something that is not known stands before it.
    pub is_open: bool,
}

/// Greater is better.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    /// The request holds all of the route's path, and nothing else.
    pub is_whole: bool,
    /// From the left.
    segments: Vec<Segment>,
    has_same_ending: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Segment {
    Rest,
    /// A value that is not known, where the route has a word.
    Guessed,
    Parameter,
    Mixed,
    Word,
}

/// The paths of all routes, which it knows by number.
#[derive(Default)]
pub(super) struct Paths<'p> {
    all: Vec<(usize, Vec<&'p str>, bool)>,
    /// Indexes in `all`, by the last segment that is a plain word and then by the one before, in lower
    /// case. "" stands for a word that is not there.
    by_words: FxHashMap<String, FxHashMap<String, Vec<usize>>>,
}

impl<'t> Asked<'t> {
    /// None if it is on another host.
    pub fn new(address: &'t str) -> Option<Self> {
        let mut path = address.split(['?', '#']).next().unwrap_or_default();
        let mut is_open = path.starts_with(UNKNOWN);
        if let Some((_, rest)) = path.split_once("://") {
            let (host, rest) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            let name = host.split(':').next().unwrap_or_default();
            is_open = host.ends_with(UNKNOWN);
            if !OWN_HOSTS.contains(&name) && !name.starts_with(UNKNOWN) {
                return None;
            }
            path = rest;
        }
        let path = path.trim_start_matches(UNKNOWN).trim_start_matches("./");
        let segments = path.split('/').filter(|segment| !segment.is_empty()).collect();
        Some(Self { segments, ends_in_slash: path.ends_with('/'), is_open })
    }

    /// Whether it says too little to tell one route from another.
    pub fn is_blank(&self) -> bool {
        self.is_open && self.segments.iter().all(|segment| is_value(segment))
    }
}

impl<'p> Paths<'p> {
    pub fn add(&mut self, number: usize, path: &'p str) {
        let mut segments: Vec<&str> = path.split('/').filter(|it| !it.is_empty()).collect();
        loop {
            let mut words = segments.iter().rev().filter(|segment| !segment.contains('{'));
            let mut next = || words.next().unwrap_or(&"").to_ascii_lowercase();
            self.by_words
                .entry(next())
                .or_default()
                .entry(next())
                .or_default()
                .push(self.all.len());
            self.all.push((number, segments.clone(), path.ends_with('/')));
            if segments.pop().is_none_or(|last| !last.ends_with("?}")) {
                return;
            }
        }
    }

    /// With `allows_part`, either may lack a prefix that the other has.
    pub fn fitting(
        &self,
        asked: &Asked,
        allows_part: bool,
        is_wanted: impl Fn(usize, &Fit) -> bool,
    ) -> Vec<(usize, Fit)> {
        let words = asked.segments.iter().flat_map(|it| [*it, stem(it)]).chain([""]);
        let words: BTreeSet<String> = words.map(str::to_ascii_lowercase).collect();
        let fits_among = |lists: Vec<&Vec<usize>>| {
            let near: BTreeSet<usize> = lists.into_iter().flatten().copied().collect();
            let fits = near.into_iter().filter_map(|index| self.fit(index, asked, allows_part));
            Vec::from_iter(fits.filter(|(number, fit)| is_wanted(*number, fit)))
        };
        // Many routes end alike, so those are only all tried if none has a second word in common.
        let alike = Vec::from_iter(words.iter().filter_map(|word| self.by_words.get(word)));
        let close = alike.iter().flat_map(|lists| words.iter().filter_map(|word| lists.get(word)));
        let fits = fits_among(close.collect());
        let word_count =
            |fit: &Fit| fit.segments.iter().filter(|it| **it >= Segment::Mixed).count();
        if fits.iter().any(|(_, fit)| fit.is_sure() && word_count(fit) > 0 || word_count(fit) > 1) {
            return fits;
        }
        fits_among(alike.iter().flat_map(|lists| lists.values()).collect())
    }

    fn fit(&self, index: usize, asked: &Asked, allows_part: bool) -> Option<(usize, Fit)> {
        let (number, route, ends_in_slash) = &self.all[index];
        let whole = compare(route, &asked.segments).map(|segments| (true, segments));
        let part = || compare_ends(route, asked).map(|segments| (false, segments));
        let (is_whole, segments) = whole.or_else(|| allows_part.then(part).flatten())?;
        let has_same_ending = *ends_in_slash == asked.ends_in_slash;
        Some((*number, Fit { is_whole, segments, has_same_ending }))
    }
}

impl Fit {
    /// Whether a word of the route stands in the request.
    pub fn has_word(&self) -> bool {
        self.segments.iter().any(|each| *each >= Segment::Mixed)
    }

    pub fn is_sure(&self) -> bool {
        self.is_whole && !self.segments.contains(&Segment::Guessed)
    }

    /// A route that takes any path is a weaker sign than one that lacks only a prefix.
    pub fn takes_anything(&self) -> bool {
        self.segments.first() == Some(&Segment::Rest)
    }
}

fn compare(route: &[&str], asked: &[&str]) -> Option<Vec<Segment>> {
    let Some(rest) = route.iter().position(|segment| segment.ends_with("*}")) else {
        let pairs = (route.len() == asked.len()).then(|| route.iter().zip(asked))?;
        return pairs.map(|(route, asked)| compare_segment(route, asked)).collect();
    };
    let after = &route[rest + 1..];
    let tail = asked.len().checked_sub(after.len()).filter(|&tail| tail >= rest)?;
    let mut segments = compare(&route[..rest], &asked[..rest])?;
    segments.push(Segment::Rest);
    segments.extend(compare(after, &asked[tail..])?);
    Some(segments)
}

/// A client may have a base address, and a route may be mounted in a way that cannot be seen.
fn compare_ends(route: &[&str], asked: &Asked) -> Option<Vec<Segment>> {
    let mut route = route;
    // A prefix that is not known may be any number of segments, or none.
    let is_open = route.len() > 1 && route[0].starts_with('{');
    if is_open && route.len() - 1 <= asked.segments.len() {
        route = &route[1..];
    }
    let shared = route.len().min(asked.segments.len());
    let (route_end, asked_end) =
        (&route[route.len() - shared..], &asked.segments[asked.segments.len() - shared..]);
    let mut segments = compare(route_end, asked_end)?;
    let starts_with_word = segments.first().is_some_and(|first| *first >= Segment::Mixed);
    // The more of the request it explains, the better.
    segments.splice(0..0, std::iter::repeat_n(Segment::Guessed, asked.segments.len() - shared));
    let dropped = &asked.segments[..asked.segments.len() - shared];
    (starts_with_word && (is_open || dropped.len() <= 2)).then_some(segments)
}

fn compare_segment(route: &str, asked: &str) -> Option<Segment> {
    match route.split_once('{') {
        None if route.eq_ignore_ascii_case(asked) => Some(Segment::Word),
        None if is_value(asked) => Some(Segment::Guessed),
        None => route.eq_ignore_ascii_case(stem(asked)).then_some(Segment::Mixed),
        Some((before, _)) => {
            let after = route.rsplit('}').next().unwrap_or_default();
            match (before, after) {
                ("", "") => Some(Segment::Parameter),
                _ if is_value(asked) => Some(Segment::Guessed),
                _ => {
                    (asked.starts_with(before) && asked.ends_with(after)).then_some(Segment::Mixed)
                }
            }
        }
    }
}

/// Without a format, or a value that may be a query.
fn stem(segment: &str) -> &str {
    segment.split([UNKNOWN, '.']).next().filter(|stem| !stem.is_empty()).unwrap_or(segment)
}

/// One that is not known, or a placeholder that the client fills in.
fn is_value(segment: &str) -> bool {
    segment.starts_with([UNKNOWN, '{', ':']) || segment.starts_with('%') && segment.len() == 2
}

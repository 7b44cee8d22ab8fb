//! A set of tests, by their positions in a batch.

use std::ops::Range;

const BITS: usize = u64::BITS as usize;

/// Most code is reached by a few neighbouring tests, so only the words from its first test to its
/// last are kept.
#[derive(Clone, Default)]
pub(super) struct TestSet {
    first_word: usize,
    words: Vec<u64>,
}

impl TestSet {
    pub fn of(position: usize) -> Self {
        Self { first_word: position / BITS, words: vec![1 << (position % BITS)] }
    }

    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn contains(&self, position: usize) -> bool {
        let word = (position / BITS).checked_sub(self.first_word).and_then(|at| self.words.get(at));
        word.is_some_and(|word| word >> (position % BITS) & 1 == 1)
    }

    /// Says whether any of them was new.
    pub fn add(&mut self, other: &Self) -> bool {
        if other.is_empty() {
            return false;
        }
        if self.is_empty() {
            self.first_word = other.first_word;
        } else if other.first_word < self.first_word {
            self.words.splice(..0, (other.first_word..self.first_word).map(|_| 0));
            self.first_word = other.first_word;
        }
        if other.span().end > self.span().end {
            self.words.resize(other.span().end - self.first_word, 0);
        }
        let (own, mut new) = (&mut self.words[other.first_word - self.first_word..], 0);
        for (own, other) in own.iter_mut().zip(&other.words) {
            new |= other & !*own;
            *own |= other;
        }
        new != 0
    }

    /// Becomes the tests that both have.
    pub fn set_to_common(&mut self, left: &Self, right: &Self) {
        let span = left.overlap(right);
        self.first_word = span.start;
        self.words.clear();
        let pairs = left.part(&span).iter().zip(right.part(&span));
        self.words.extend(pairs.map(|(left, right)| left & right));
        self.trim();
    }

    /// Takes out the tests that the other has, and gives them.
    pub fn take_common(&mut self, other: &Self, mut each: impl FnMut(usize)) {
        let span = self.overlap(other);
        for (at, other) in span.clone().zip(other.part(&span)) {
            let own = &mut self.words[at - self.first_word];
            let mut common = *own & other;
            *own &= !common;
            while common != 0 {
                each(at * BITS + common.trailing_zeros() as usize);
                common &= common - 1;
            }
        }
        self.trim();
    }

    fn span(&self) -> Range<usize> {
        self.first_word..self.first_word + self.words.len()
    }

    fn overlap(&self, other: &Self) -> Range<usize> {
        self.first_word.max(other.first_word)..self.span().end.min(other.span().end)
    }

    fn part(&self, span: &Range<usize>) -> &[u64] {
        if span.is_empty() {
            &[]
        } else {
            &self.words[span.start - self.first_word..][..span.len()]
        }
    }

    fn trim(&mut self) {
        while self.words.pop_if(|word| *word == 0).is_some() {}
    }
}

//! Carries sets of tests forward along a network's arcs, until no set grows.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::Guess;
use super::network::{Arc, Network};

/// Tests are followed this many at a time, which bounds the memory that each node takes.
const BATCH: usize = 2048;

/// For each node, the tests of one batch that reach it.
struct Reach(Vec<FixedBitSet>);

/// Of the `tests`, which are nodes, the positions of those that arrive at an end.
pub(super) fn arrivals(network: &Network, tests: &[usize]) -> Vec<(usize, Option<Guess>)> {
    let mut affected = vec![Vec::new(); network.nodes.len()];
    for (to, arcs) in network.arcs.iter().enumerate() {
        for arc in arcs {
            arc.needs.into_iter().chain([arc.from]).for_each(|node| affected[node].push((to, arc)));
        }
    }
    let mut found = Vec::new();
    for (first, batch) in (0..).step_by(BATCH).zip(tests.chunks(BATCH)) {
        let reach = Reach::of(batch, &affected);
        found.extend(reach.last_guesses(network).into_iter().map(|(at, it)| (first + at, it)));
    }
    found
}

impl Reach {
    /// `affected` has, for each node, the arcs that may carry more when it is reached by more.
    fn of(tests: &[usize], affected: &[Vec<(usize, &Arc)>]) -> Self {
        let mut reach = Self(vec![FixedBitSet::new(); affected.len()]);
        let mut is_due = FixedBitSet::with_capacity(affected.len());
        for (position, &test) in tests.iter().enumerate() {
            reach.0[test].grow_and_insert(position);
            is_due.insert(test);
        }
        let mut due: VecDeque<usize> = tests.iter().copied().collect();
        let mut carried = FixedBitSet::new();
        while let Some(node) = due.pop_front() {
            is_due.remove(node);
            for &(to, arc) in &affected[node] {
                reach.carried_by(arc, &mut carried);
                if !carried.is_subset(&reach.0[to]) {
                    reach.0[to].union_with(&carried);
                    due.extend((!is_due.put(to)).then_some(to));
                }
            }
        }
        reach
    }

    fn carried_by(&self, arc: &Arc, carried: &mut FixedBitSet) {
        carried.clone_from(&self.0[arc.from]);
        if let Some(class) = arc.needs {
            carried.intersect_with(&self.0[class]);
        }
    }

    /// Goes back from the ends with the tests that arrive there, as far as each one's first guess.
    fn last_guesses(&self, network: &Network) -> Vec<(usize, Option<Guess>)> {
        let mut due: VecDeque<_> = self.0[..network.ends].iter().cloned().enumerate().collect();
        let mut open = FixedBitSet::new();
        due.iter().for_each(|(_, tests)| open.union_with(tests));
        let mut passed = vec![FixedBitSet::new(); self.0.len()];
        let (mut found, mut carried) = (Vec::new(), FixedBitSet::new());
        while let Some((node, tests)) = due.pop_front() {
            for arc in &network.arcs[node] {
                self.carried_by(arc, &mut carried);
                carried.intersect_with(&tests);
                carried.intersect_with(&open);
                if arc.guess.is_some() {
                    found.extend(carried.ones().map(|test| (test, arc.guess)));
                    open.difference_with(&carried);
                    continue;
                }
                carried.difference_with(&passed[arc.from]);
                if !carried.is_clear() {
                    passed[arc.from].union_with(&carried);
                    due.push_back((arc.from, carried.clone()));
                }
            }
        }
        found.extend(open.ones().map(|test| (test, None)));
        found
    }
}

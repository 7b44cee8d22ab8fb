//! Carries sets of tests forward along a network's arcs, until no set grows.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use super::Guess;
use super::network::{Arc, Network};

/// Tests are followed this many at a time, which bounds the memory that each node takes.
const BATCH: usize = 2048;

/// For each node, the tests of one batch that reach it.
struct Reach(Vec<FixedBitSet>);

/// Of the `tests`, which are nodes, the positions of those that arrive at an end. Also says, for
/// each end, whether any does.
pub(super) fn arrivals(
    network: &Network,
    tests: &[usize],
) -> (Vec<(usize, Option<Guess>)>, Vec<bool>) {
    let mut affected = vec![Vec::new(); network.nodes.len()];
    for (to, arcs) in network.arcs.iter().enumerate() {
        for arc in arcs {
            arc.needs.into_iter().chain([arc.from]).for_each(|node| affected[node].push((to, arc)));
        }
    }
    let (mut found, mut is_tested) = (Vec::new(), vec![false; network.ends]);
    for (first, batch) in (0..).step_by(BATCH).zip(tests.chunks(BATCH)) {
        let reach = Reach::of(batch, &affected);
        is_tested.iter_mut().zip(&reach.0).for_each(|(is, tests)| *is |= !tests.is_clear());
        found.extend(
            reach.last_guesses(network, batch).into_iter().map(|(at, it)| (first + at, it)),
        );
    }
    (found, is_tested)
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

    /// Goes back from the ends along edges. The tests that it does not come to need a guess.
    fn last_guesses(&self, network: &Network, tests: &[usize]) -> Vec<(usize, Option<Guess>)> {
        let mut passed = vec![FixedBitSet::new(); self.0.len()];
        passed[..network.ends].clone_from_slice(&self.0[..network.ends]);
        let mut due: VecDeque<usize> = (0..network.ends).collect();
        let (mut is_due, mut carried) =
            (FixedBitSet::with_capacity(passed.len()), FixedBitSet::new());
        while let Some(node) = due.pop_front() {
            is_due.remove(node);
            for arc in network.arcs[node].iter().filter(|arc| arc.guess.is_none()) {
                self.carried_by(arc, &mut carried);
                carried.intersect_with(&passed[node]);
                if !carried.is_subset(&passed[arc.from]) {
                    passed[arc.from].union_with(&carried);
                    due.extend((!is_due.put(arc.from)).then_some(arc.from));
                }
            }
        }
        let sure = (0..tests.len()).filter(|&at| passed[tests[at]].contains(at));
        let mut found: Vec<_> = sure.map(|at| (at, None)).collect();
        let mut explained: FixedBitSet = found.iter().map(|(at, _)| *at).collect();
        for (arcs, passing) in network.arcs.iter().zip(&passed) {
            for arc in arcs.iter().filter(|arc| arc.guess.is_some() && !passing.is_clear()) {
                self.carried_by(arc, &mut carried);
                carried.intersect_with(passing);
                carried.difference_with(&explained);
                found.extend(carried.ones().map(|at| (at, arc.guess)));
                explained.union_with(&carried);
            }
        }
        found
    }
}

//! Carries sets of tests forward along a network's arcs, until no set grows.

use std::collections::VecDeque;
use std::mem::take;

use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::Guess;
use super::circuit::{Channel, Circuit};
use super::network::{Arc, Network};
use super::test_set::TestSet;

/// Tests are followed this many at a time, which bounds the memory that each node takes.
const BATCH: usize = 4096;

/// The position of a test, and the last guess on its way.
type Arrival = (usize, Option<Guess>);

/// The tests of one batch that reach each node.
struct Reach<'c> {
    circuit: &'c Circuit,
    by_group: Vec<TestSet>,
}

/// Of those, the ones that go on from there to an end with no guess.
struct Passing<'r> {
    reach: &'r Reach<'r>,
    /// The nodes from which all do.
    is_open: &'r FixedBitSet,
    by_node: Vec<TestSet>,
}

/// Of the `tests`, which are nodes, the positions of those that arrive at an end. Also says, for
/// each end, whether any does.
pub(super) fn arrivals(network: &Network, tests: &[u32]) -> (Vec<Arrival>, Vec<bool>) {
    let (circuit, is_open) = (Circuit::of(network), open_nodes(network));
    let follow = |batch: &[u32]| {
        let reach = Reach::of(&circuit, batch);
        let is_tested = (0..network.ends as u32).map(|end| !reach.at(end).is_empty());
        let found = Passing::of(network, &reach, &is_open).last_guesses(network, batch);
        (found, Vec::from_iter(is_tested))
    };
    let batches: Vec<_> = tests.par_chunks(BATCH).map(follow).collect();
    let (mut all, mut is_tested) = (Vec::new(), vec![false; network.ends]);
    for (first, (found, by_batch)) in (0..).step_by(BATCH).zip(batches) {
        all.extend(found.into_iter().map(|(at, guess)| (first + at, guess)));
        is_tested.iter_mut().zip(by_batch).for_each(|(is, by_batch)| *is |= by_batch);
    }
    (all, is_tested)
}

/// Whether each node has a way to an end with no guess and no condition.
fn open_nodes(network: &Network) -> FixedBitSet {
    let mut is_open = FixedBitSet::with_capacity(network.nodes.len());
    let mut due = Vec::from_iter(0..network.ends);
    while let Some(node) = due.pop() {
        if !is_open.put(node) {
            let arcs = network.arcs[node].iter();
            let plain = arcs.filter(|arc| arc.guess.is_none() && arc.needs.is_none());
            due.extend(plain.map(|arc| arc.from as usize).filter(|&from| !is_open[from]));
        }
    }
    is_open
}

impl<'c> Reach<'c> {
    fn of(circuit: &'c Circuit, tests: &[u32]) -> Self {
        let mut by_group = vec![TestSet::default(); circuit.outlets.len()];
        let mut is_due = vec![false; by_group.len()];
        for (position, &test) in tests.iter().enumerate() {
            let group = circuit.group_of[test as usize] as usize;
            is_due[group] |= by_group[group].add(&TestSet::of(position));
        }
        let (mut common, mut has_grown) = (TestSet::default(), true);
        while take(&mut has_grown) {
            for group in circuit.order.iter().map(|&group| group as usize) {
                if !take(&mut is_due[group]) {
                    continue;
                }
                let own = take(&mut by_group[group]);
                for &Channel { to, with } in &circuit.outlets[group] {
                    let carried = match with {
                        Some(other) => {
                            common.set_to_common(&own, &by_group[other as usize]);
                            &common
                        }
                        None => &own,
                    };
                    if by_group[to as usize].add(carried) {
                        (is_due[to as usize], has_grown) = (true, true);
                    }
                }
                by_group[group] = own;
            }
        }
        Self { circuit, by_group }
    }

    fn at(&self, node: u32) -> &TestSet {
        &self.by_group[self.circuit.group_of[node as usize] as usize]
    }

    /// Those of the `tests` that take the arc. They are left in the first of the two sets.
    fn carried_by(&self, arc: &Arc, tests: &TestSet, [carried, spare]: &mut [TestSet; 2]) {
        carried.set_to_common(self.at(arc.from), tests);
        if let Some(class) = arc.needs {
            spare.set_to_common(carried, self.at(class));
            std::mem::swap(carried, spare);
        }
    }
}

impl<'r> Passing<'r> {
    /// Goes back from the ends along edges.
    fn of(network: &Network, reach: &'r Reach, is_open: &'r FixedBitSet) -> Self {
        let mut passing = Self { reach, is_open, by_node: vec![TestSet::default(); is_open.len()] };
        let (mut is_due, mut sets) = (is_open.clone(), Default::default());
        let mut due = VecDeque::from_iter(is_open.ones());
        while let Some(node) = due.pop_front() {
            is_due.remove(node);
            for arc in network.arcs[node].iter().filter(|arc| arc.guess.is_none()) {
                let from = arc.from as usize;
                if is_open[from] {
                    continue;
                }
                reach.carried_by(arc, passing.at(node as u32), &mut sets);
                if passing.by_node[from].add(&sets[0]) && !is_due.put(from) {
                    due.push_back(from);
                }
            }
        }
        passing
    }

    fn at(&self, node: u32) -> &TestSet {
        if self.is_open[node as usize] { self.reach.at(node) } else { &self.by_node[node as usize] }
    }

    /// A test that does not pass from its own node needs a guess.
    fn last_guesses(&self, network: &Network, tests: &[u32]) -> Vec<Arrival> {
        let (mut found, mut unexplained) = (Vec::new(), TestSet::default());
        for (position, &test) in tests.iter().enumerate() {
            match self.at(test).contains(position) {
                true => found.push((position, None)),
                false => _ = unexplained.add(&TestSet::of(position)),
            }
        }
        let (mut waiting, mut sets) = (TestSet::default(), Default::default());
        for (node, arcs) in (0..).zip(&network.arcs) {
            waiting.set_to_common(self.at(node), &unexplained);
            for arc in arcs.iter().take_while(|_| !waiting.is_empty()) {
                if arc.guess.is_some() {
                    self.reach.carried_by(arc, &waiting, &mut sets);
                    unexplained.take_common(&sets[0], |position| found.push((position, arc.guess)));
                }
            }
        }
        found
    }
}

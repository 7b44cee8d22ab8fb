//! Chosen lines among copies of themselves, under random edits.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use shadowgraph_notes::parts::{Lines, Passage, Sighting};

proptest! {
    #![proptest_config(Config { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// Each row is a line of its own, a brace or a copy. An edit deletes it, adds a line after it, or neither.
    #[test]
    fn no_edit_leaves_a_note_on_another_copy(rows in vec((0..5u8, 0..6u8), 1..24), chosen: Index) {
        const COPY: &str = "retry()";
        let text = |at: usize| match rows[at].0 {
            0 | 1 => format!("own {at}\n{COPY}\nend {at}"),
            2 => "}".to_owned(),
            _ => format!("line {at}"),
        };
        let whole = Vec::from_iter((0..rows.len()).map(text)).join("\n");
        let old: Vec<&str> = whole.lines().collect();
        let copies = Vec::from_iter((0..old.len()).filter(|&at| old[at] == COPY));
        if copies.is_empty() {
            return Ok(());
        }
        let own = *chosen.get(&copies);
        let lines = Lines::new(&whole);
        let passage = Passage::record(&lines, &lines, own as u32 + 1..=own as u32 + 1).expect("its neighbours are its own");
        prop_assert_eq!(passage.to_string().parse(), Ok(passage.clone()));

        let mut new: Vec<(Option<usize>, String)> = Vec::new();
        for (at, line) in old.iter().enumerate() {
            let edit = rows[at % rows.len()].1;
            new.extend((edit != 0).then(|| (Some(at), line.to_string())));
            new.extend((edit == 1).then(|| (None, format!("new {at}"))));
        }
        let edited = Vec::from_iter(new.iter().map(|(_, line)| line.as_str())).join("\n");
        if let Sighting::At(numbers) = passage.find(&Lines::new(&edited), None)
            && let [(was, line)] = &new[*numbers.start() as usize - 1..*numbers.end() as usize]
        {
            prop_assert!(line != COPY || *was == Some(own), "line {own} of\n{whole}\nin\n{edited}");
        }
    }
}

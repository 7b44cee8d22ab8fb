//! Whether a caller knows all the code that it is about to replace.

use std::ops::Range;

use shadowgraph_notes::{Place, RepoPath};

use super::source_file::changed;
use super::version::{Version, refusal};
use crate::Result;
use crate::api::{Action, ErrorCode, Sighting};

/// A caller that was shown none of the symbol has read it some other way, and is let through.
pub(super) fn require_whole_view(
    seen: &[Sighting],
    path: &RepoPath,
    version: &Version,
    symbol: usize,
) -> Result<()> {
    let target_of =
        |index: usize| Place::Symbol(path.clone(), version.symbols[index].name.clone()).to_string();
    let (target, excerpt) = (target_of(symbol), version.excerpt(symbol));
    let (code, prefix) = (excerpt.trim_end(), format!("{path}#"));
    let in_file =
        seen.iter().filter(|it| it.target == path.as_str() || it.target.starts_with(&prefix));

    let mut is_partly_shown = false;
    let is_outdated = |it: &&Sighting| it.target == target && it.code.trim_end() != code;
    for sighting in in_file.clone().filter(|it| !is_outdated(it)) {
        for (start, _) in sighting.code.match_indices(code) {
            let stretch = start..start + code.len();
            if shows_all(sighting, &stretch) {
                return Ok(());
            }
            is_partly_shown |=
                sighting.shown.iter().any(|&(from, to)| from < stretch.end && stretch.start < to);
        }
    }
    if in_file.clone().any(|it| is_outdated(&it)) {
        return Err(changed(&target));
    }
    let range = &version.declared(symbol).range;
    let members = (symbol + 1..version.symbols.len())
        .filter(|&index| range.contains(&version.declared(index).range.start));
    let mut members = members.map(target_of);
    if is_partly_shown
        || members.any(|member| in_file.clone().any(|it| !it.is_own && it.target == member))
    {
        return Err(refusal(
            ErrorCode::PartlyShown,
            format!("only a part of the {} lines of {target} was shown", excerpt.lines().count()),
            Action::ReadCode,
        ));
    }
    Ok(())
}

fn shows_all(sighting: &Sighting, stretch: &Range<usize>) -> bool {
    let (mut shown, mut reached) = (sighting.shown.clone(), stretch.start);
    shown.sort_unstable();
    for (from, to) in shown {
        if from <= reached {
            reached = reached.max(to);
        }
    }
    reached >= stretch.end
}

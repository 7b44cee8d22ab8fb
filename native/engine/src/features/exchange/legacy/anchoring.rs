//! Anchors the earlier ShadowGraph's notes to the code as it stored it, so that a symbol which has
//! changed since arrives stale.

use shadowgraph_notes::format::Fields;
use shadowgraph_notes::matching::Candidate;
use shadowgraph_notes::{AnchorRecord, Confirmation, Digest, Kind, NoteId, Place};
use shadowgraph_syntax::Watch;

use super::notes::{Link, OldNote, OldSymbol, without_repeats};
use super::old_source::{OldCode, namesakes, old_code};
use super::{Rows, read_database};
use crate::Result;
use crate::features::exchange::lines::{self, Line};
use crate::features::exchange::location::{JSONL, LEGACY_DATABASE, usual_location};
use crate::notes::Notes;
use crate::notes::anchors::record::Recorder;
use crate::notes::changes::Changes;
use crate::notes::checks::recording::record_baselines;
use crate::notes::drafting::watch;
use crate::notes::store::StoredNote;
use crate::project::Project;
use crate::project::shadow_folder::Part;
use crate::view::View;

/// A namesake in another file that is this similar is the symbol itself, moved.
const MOVED_SIMILARITY: u8 = 90;

/// Nothing of who imports or when is written, so two people who do it get the same files.
pub fn anchor_old_notes(view: &View, notes: &Notes, old: Vec<OldNote>) -> Result<Changes> {
    if old.is_empty() {
        return Ok(Changes::default());
    }
    let (mut recorder, mut written) = (Recorder::for_symbols(view)?, Vec::new());
    for OldNote { id, mut record, links, .. } in old {
        let watch = watch(record.kind == Kind::Constraint);
        for link in &links {
            let anchor = match link {
                Link::Symbol(old) => anchor_old_symbol(view, old, watch, &mut recorder)?,
                Link::Path(place) => unconfirmed(place.clone(), Watch::Default),
            };
            if record.anchors.iter().all(|known| known.place != anchor.place) {
                record.anchors.push(anchor);
            }
        }
        let mut note = StoredNote::new(id, Part::Notes, record);
        record_baselines(view, notes, &mut note)?;
        let baselines = note.record.checks.iter_mut().filter_map(|it| it.baseline.as_mut());
        baselines.for_each(|baseline| baseline.at = None);
        written.push(note);
    }
    Ok(Changes { written, excerpts: recorder.excerpts, ..Changes::default() })
}

/// The code that an imported note was anchored to, for as long as the old files are there.
pub fn legacy_excerpt(
    view: &View,
    id: &NoteId,
    watch: Watch,
    confirmed: &Confirmation,
) -> Result<Option<String>> {
    let links =
        read_old_notes(view.project).filter(|note| note.id == *id).flat_map(|note| note.links);
    for link in links {
        if let Link::Symbol(old) = link
            && let Some(OldCode { table, index, text }) = old_code(view, &old)?
            && Digest::from(table.symbols[index].watched(watch)) == confirmed.fingerprint.digest
        {
            return Ok(Some(table.excerpt(index, &text)));
        }
    }
    Ok(None)
}

/// Those that can be read. It is for `import` to report the others.
fn read_old_notes(project: &Project) -> impl Iterator<Item = OldNote> {
    let mut notes = Vec::new();
    if let Ok(file) = usual_location(project, LEGACY_DATABASE)
        && super::has_database(&file.path)
        && let Ok(rows) = read_database(&file)
    {
        notes.extend(rows.notes(project, &file).into_iter().flatten());
    }
    if let Some(file) = usual_location(project, JSONL).ok().filter(|file| file.path.is_file()) {
        let mut rows = Rows::default();
        let _ = lines::read(&file, |_, line| {
            if let Line::Legacy(row) = line {
                rows.add(row);
            }
            Ok(())
        });
        notes.extend(rows.notes(project, &file).into_iter().flatten());
    }
    without_repeats(notes)
}

fn anchor_old_symbol(
    view: &View,
    old: &OldSymbol,
    watch: Watch,
    recorder: &mut Recorder,
) -> Result<AnchorRecord> {
    let Some(OldCode { table, index, text }) = old_code(view, old)? else {
        let table = view.table(&old.file)?;
        let name = match &table {
            Some(table) if let [only] = *namesakes(table, old) => &table.symbols[only].name,
            _ => &old.name,
        };
        return Ok(unconfirmed(Place::Symbol(old.file.clone(), name.clone()), watch));
    };
    let symbol = &table.symbols[index];
    let is_gone = view.table(&old.file)?.is_none_or(|today| namesakes(&today, old).is_empty());
    // What has appeared since may be the symbol, renamed or moved, and so is no look-alike.
    let is_new = |other: &Candidate| match other.place.symbol() {
        Some(name) if *other.place.path() == old.file => {
            name.owner().into_iter().chain([name.simple()]).any(|it| !old.siblings.contains(it))
        }
        Some(name) => {
            name.qualified == symbol.name.qualified
                && symbol.sketch.similarity(&other.sketch) >= MOVED_SIMILARITY
        }
        None => false,
    };
    let existed = |other: &Candidate| !(is_gone && is_new(other));
    recorder.anchor_in_past((&table, index), &text, watch, old.indexed, &existed)
}

fn unconfirmed(place: Place, watch: Watch) -> AnchorRecord {
    AnchorRecord { place, watch, confirmed: None, unknown: Fields::default() }
}

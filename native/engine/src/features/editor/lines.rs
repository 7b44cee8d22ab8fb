//! Follows a line of a saved file through unsaved edits.

use shadowgraph_syntax::text::SourceText;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::open_file::open_file;
use crate::api::LineRequest;
use crate::{Result, Workspace};

/// Where unsaved edits have moved a line of the saved file.
pub fn unsaved_line(
    workspace: &mut Workspace,
    LineRequest { file, line }: LineRequest,
) -> Result<u32> {
    let edited = open_file(&workspace.project, &file)
        .filter(|path| workspace.known.buffers.contains_key(path));
    let Some(path) = edited else { return Ok(line) };
    workspace.peek(|view, _| {
        let texts = view.saved().text(&path).ok().zip(view.buffer(&path));
        Ok(texts.map_or(line, |(saved, unsaved)| follow_line(&saved, unsaved, line)))
    })
}

/// A line that was itself edited is the most similar one of those that replaced it.
pub fn follow_line(before: &SourceText, after: &SourceText, line: u32) -> u32 {
    let row = line.saturating_sub(1) as usize;
    let [before, after] = [before, after].map(|text| text.as_str().lines().collect::<Vec<_>>());
    let operations = capture_diff_slices(Algorithm::Myers, &before, &after);
    let mut spans = operations.iter().map(|each| each.as_tag_tuple());
    let found = match spans.find(|(_, old, _)| old.contains(&row)) {
        Some((DiffTag::Equal, old, new)) => new.start + row - old.start,
        Some((_, _, new)) => {
            let likeness = |at: usize| strsim::sorensen_dice(before[row], after[at]);
            let rows = new.clone().rev().map(|at| (likeness(at), at));
            rows.max_by(|left, right| left.0.total_cmp(&right.0)).map_or(new.start, |(_, at)| at)
        }
        None => row,
    };
    found as u32 + 1
}

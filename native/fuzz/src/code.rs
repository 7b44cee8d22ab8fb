//! The fuzzers of a project's own files. Their input is [`files`].

use shadowgraph_engine::Workspace;
use shadowgraph_engine::api::{
    DiffRequest, FileRequest, IndexRequest, LocatedSymbol, NewNote, NoParams, Note, NotesRequest,
    PathRequest, PositionRequest, ReplaceRequest, ReviewRequest, SetBufferRequest, Status,
    SymbolsRequest,
};

use crate::scratch::{explained, files, with_workspace, write};

/// Any text can be typed and resolved. Its symbols lie inside it, and are the same with a byte order
/// mark and Windows line ends.
pub fn extraction(input: &[u8]) {
    let Some((file, text)) = first_text(input) else { return };
    with_workspace(|workspace| {
        let symbols = outline(workspace, &file, Some(&text));
        let lines = text.split(['\n', '\r']).count() as u32;
        for LocatedSymbol { range, .. } in &symbols {
            assert!((range.line, range.column) <= (range.end_line, range.end_column), "{range:?}");
            assert!(range.line >= 1 && range.end_line <= lines, "{range:?} in {lines} lines");
        }
        let position = PositionRequest { file: file.clone(), line: lines.div_ceil(2), column: 5 };
        workspace.symbol_at(position.clone()).expect("any place can be asked about");
        workspace.notes_at(position).expect("any text can be resolved");
        if let Some(respelt) = as_windows_saves(&text) {
            assert_eq!(outline(workspace, &file, Some(&respelt)), symbols, "as Windows saves it");
        }
        outline(workspace, &file, None);
    });
}

/// A note on a symbol, a field, a key or some lines is valid at once, can be found by the name that
/// it is given, and stays valid as Windows saves the file. After any edit it can be reviewed.
pub fn parts(input: &[u8]) {
    let Some((file, text)) = first_text(input) else { return };
    with_workspace(|workspace| {
        write(workspace, &file, &text);
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let line = 1 + text.len() % lines.len().max(1);
        let mut targets = vec![format!("{file}:{line}"), format!("{file}:{line}-{}", line + 1)];
        let request = SymbolsRequest { path: Some(file.clone()), parts: Some(true) };
        let listed = explained(workspace.symbols(request)).unwrap_or_default();
        let one = listed.get(text.len() % listed.len().max(1));
        targets.extend(one.map(|it| format!("{file}#{}", it.symbol)));
        let notes = Vec::from_iter(targets.into_iter().filter_map(|it| add(workspace, it)));
        for note in &notes {
            let target = note.symbol.as_ref().map(|symbol| format!("{file}#{symbol}"));
            let found = workspace.notes(NotesRequest { target, ..NotesRequest::default() });
            let found = found.unwrap_or_else(|error| panic!("{error}, for {:?}", note.symbol));
            assert!(found.iter().any(|it| it.id == note.id), "{:?} is not found", note.symbol);
        }
        if let Some(respelt) = as_windows_saves(&text) {
            write(workspace, &file, respelt);
            for note in workspace.notes(NotesRequest::default()).expect("notes can be listed") {
                assert_eq!(note.status, Status::Valid, "as Windows saves it: {:?}", note.anchors);
            }
        }
        let (before, after) = lines.split_at(line.min(lines.len()));
        let edited =
            [after.get(..1).unwrap_or_default(), before, after.get(1..).unwrap_or_default()];
        write(workspace, &file, edited.concat().concat());
        workspace.review(ReviewRequest::default()).expect("any edit can be reviewed");
        for note in notes {
            explained(workspace.diff(DiffRequest { subject: note.id }));
        }
    });
}

/// A symbol's code can be replaced by any other code of its file, or else the file stays as it was.
pub fn rewriting(input: &[u8]) {
    let Some((file, text)) = first_text(input) else { return };
    with_workspace(|workspace| {
        write(workspace, &file, &text);
        let symbols = outline(workspace, &file, None);
        let pick = |number: usize| symbols.get(number % symbols.len().max(1));
        let (Some(old), Some(new)) = (pick(text.len()), pick(text.len() + text.len() / 7 % 2))
        else {
            return;
        };
        let lines = text.lines().take(new.range.end_line as usize);
        let request = ReplaceRequest {
            target: old.target.clone(),
            code: Vec::from_iter(lines.skip(new.range.line as usize - 1)).join("\n"),
            thought: "Why.".into(),
            ..ReplaceRequest::default()
        };
        if explained(workspace.replace(request)).is_none() {
            let now = std::fs::read_to_string(workspace.root().join(&file)).ok();
            assert!(now.is_none_or(|now| now == text), "it was refused, and yet written");
        }
    });
}

/// Whatever its manifests, settings and sessions hold, a project can be described, and the graph
/// that grows as its files arrive equals one that is built from nothing.
pub fn project(input: &[u8]) {
    let files = files(input);
    with_workspace(|workspace| {
        let (early, late) = files.split_at(input.len() % files.len().max(1));
        let mut grown = None;
        for arriving in [early, late] {
            for (path, bytes) in arriving {
                write(workspace, path, bytes);
            }
            grown = explained(workspace.calls(PathRequest::default()));
        }
        explained(workspace.index(IndexRequest { rebuild: true }));
        assert_eq!(explained(workspace.calls(PathRequest::default())), grown, "when built again");
        explained(workspace.orient(Default::default()));
        explained(workspace.routes(Default::default()));
        explained(workspace.packages(Default::default()));
        explained(workspace.suggest(Default::default()));
        explained(workspace.sessions(Default::default()));
        explained(workspace.status(NoParams {}));
    });
}

/// Not one of ShadowGraph's own files, which would change what the requests are about.
fn first_text(input: &[u8]) -> Option<(String, String)> {
    let (path, bytes) = files(input).into_iter().find(|(path, _)| !path.contains(".shadow"))?;
    Some((path, String::from_utf8_lossy(&bytes).into_owned()))
}

fn as_windows_saves(text: &str) -> Option<String> {
    (!text.contains(['\r', '\u{feff}'])).then(|| format!("\u{feff}{}", text.replace('\n', "\r\n")))
}

fn outline(workspace: &mut Workspace, file: &str, unsaved: Option<&str>) -> Vec<LocatedSymbol> {
    let buffer = SetBufferRequest { file: file.to_owned(), text: unsaved.map(str::to_owned) };
    workspace.set_buffer(buffer).expect("any text can be typed");
    workspace.symbols_in(FileRequest { file: file.to_owned() }).expect("any text has an outline")
}

fn add(workspace: &mut Workspace, target: String) -> Option<Note> {
    let new = NewNote { target, text: "Why.".into(), ..NewNote::default() };
    let note = explained(workspace.add_one(new))?;
    assert_eq!(note.status, Status::Valid, "when it is new: {:?}", note.anchors);
    Some(note)
}

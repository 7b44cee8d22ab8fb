//! The fuzzers of what users type, paste and exchange.

use shadowgraph_engine::Workspace;
use shadowgraph_engine::api::{
    DefinitionRequest, DraftOutcome, ImportRequest, NewNote, NoParams, NotesRequest, RecallRequest,
    SelectionRequest,
};
use shadowgraph_notes::format;
use shadowgraph_syntax::text::SourceText;

use crate::scratch::{explained, files, with_workspace, write};

const CART: &str = "shop/cart.py";
const CODE: &str =
    "class Cart:\n    def total(self):\n        return fee()\n\ndef fee(): ...\ndef fee(): ...\n";

/// A note that can be read is written in a form that reads back the same.
pub fn note(bytes: &[u8]) {
    let Ok(text) = SourceText::decode(bytes, false) else { return };
    let note = format::read(&text).ok().or_else(|| Some(format::read_conflict(&text)?.both()));
    let Some(note) = note else { return };
    let written = format::write(&note);
    let read = format::read(&SourceText::new(&written));
    let read = read.unwrap_or_else(|error| panic!("{error:?} in:\n{written}"));
    assert_eq!(format::normalize_text(&note.text), read.text, "in:\n{written}");
    assert_eq!((&read.anchors, &read.checks), (&note.anchors, &note.checks), "in:\n{written}");
}

/// Any target is answered, or refused with a next step.
pub fn target(bytes: &[u8]) {
    let target = String::from_utf8_lossy(bytes).into_owned();
    with_workspace(|workspace| {
        write(workspace, CART, CODE);
        workspace.add_one(on_total()).expect("it takes a note");
        let request = NotesRequest { target: Some(target.clone()), ..NotesRequest::default() };
        explained(workspace.notes(request));
        explained(workspace.definition(DefinitionRequest { target }));
    });
}

/// The last of the [`files`] is an error that is pasted, and the others are the project. It can be
/// searched for, and recorded as a fault whose note reads back.
pub fn pasted(input: &[u8]) {
    let mut files = files(input);
    let Some((_, error)) = files.pop() else { return };
    let error = String::from_utf8_lossy(&error).into_owned();
    with_workspace(|workspace| {
        for (path, bytes) in files.iter().filter(|(path, _)| !path.contains(".shadow")) {
            write(workspace, path, bytes);
        }
        write(workspace, CART, CODE);
        explained(workspace.add_one(NewNote { symptom: Some(error.clone()), ..on_total() }));
        explained(workspace.recall(RecallRequest { query: error, ..RecallRequest::default() }));
        assert_notes_read_back(workspace);
    });
}

/// A saved draft is never changed. It becomes a note with its last words, which is private if its
/// settings ask for that, or it is refused with a next step.
pub fn draft(bytes: &[u8]) {
    with_workspace(|workspace| {
        write(workspace, CART, CODE);
        let cursor =
            SelectionRequest { file: CART.into(), line: 2, column: 9, end_line: 2, end_column: 9 };
        let path = workspace.start_draft(cursor).expect("a draft can be started").path;
        std::fs::write(&path, bytes).expect("it is writable");
        let text = String::from_utf8_lossy(bytes);
        for saved in workspace.save_drafts(|_| true).expect("drafts can be saved") {
            match saved.outcome {
                DraftOutcome::Added { note } => {
                    let mut words = text.rsplit(|it: char| !it.is_ascii_alphabetic());
                    let last_word = words.find(|word| !word.is_empty());
                    let has_words = note.text.contains(|it: char| it.is_ascii_alphabetic());
                    let is_whole = last_word.is_none_or(|word| note.text.contains(word));
                    assert!(is_whole || !has_words, "its end is lost: {:?}", note.text);
                    let mut settings = text.lines().skip(1).take_while(|it| it.trim() != "---");
                    let is_secret = settings.any(|line| line.trim() == "private: true");
                    assert!(note.private || !is_secret, "it is shared: {:?}", note.text);
                }
                DraftOutcome::Refused { error } => assert!(!error.hint.is_empty(), "{error:?}"),
                DraftOutcome::Edited { .. } | DraftOutcome::Waiting => panic!("it is a new draft"),
            }
        }
        assert_eq!(std::fs::read(path).expect("it is still there"), bytes);
        assert_notes_read_back(workspace);
    });
}

/// The [`files`] are a project with an export, or with the earlier ShadowGraph's data. The notes that
/// an import adds read back, and a second import adds none.
pub fn import(input: &[u8]) {
    with_workspace(|workspace| {
        for (path, bytes) in files(input).iter().filter(|(path, _)| !path.contains("notes/")) {
            write(workspace, path, bytes);
        }
        if explained(workspace.import(ImportRequest::default())).is_some() {
            assert_notes_read_back(workspace);
            let again = workspace.import(ImportRequest::default()).expect("it worked before");
            assert_eq!(again.added, 0, "the second time: {:?}", again.notes);
        }
    });
}

fn on_total() -> NewNote {
    NewNote { target: format!("{CART}#Cart.total"), text: "Why.".into(), ..NewNote::default() }
}

#[track_caller]
fn assert_notes_read_back(workspace: &mut Workspace) {
    let status = workspace.status(NoParams {}).expect("it has a status");
    assert_eq!(status.unreadable_notes, []);
}

//! What needs the engine's insides. Behaviour that a user can see is tested through the CLI.

mod build_name;
mod editor;
mod fingerprint_versions;
mod golden_levels;
mod incremental;
mod limits;
mod placing;
mod resuming;

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::api::{AddRequest, NewNote, Note, NotesRequest};
use crate::{Options, Workspace};

pub const OPTIONS: Options = Options {
    trusted: true,
    wording: |action| format!("{action:?}"),
    models: || None,
    patience: None,
};

struct Project {
    folder: TempDir,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    fn root(&self) -> &Path {
        self.folder.path()
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn open(&self) -> Workspace {
        Workspace::open(self.root(), OPTIONS).unwrap()
    }
}

fn add(workspace: &mut Workspace, target: &str) -> Note {
    let note = NewNote { target: target.into(), text: "why".into(), ..NewNote::default() };
    workspace.add(AddRequest { notes: vec![note] }).unwrap().remove(0)
}

fn only_note(workspace: &mut Workspace) -> Note {
    let [note] = workspace.notes(NotesRequest::default()).unwrap().try_into().unwrap();
    note
}

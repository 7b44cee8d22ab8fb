//! What a language must tell the resolver.

use std::rc::Rc;

use shadowgraph_syntax::Settings;
use shadowgraph_syntax::facts::Facts;

use crate::{FileId, Key, Lookup, SymbolRef};

#[derive(Clone, Copy)]
pub struct Language<'a> {
    /// Languages whose files can use one another share a family.
    pub family: &'a str,
    pub rules: &'a dyn Rules,
    pub settings: &'a Settings,
    /// The facts of a file that describes the built-in types.
    pub prelude: &'a Facts,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Module {
    File(FileId),
    /// The files for which [`Rules::namespace`] gives this name.
    Namespace(Rc<str>),
    /// Folders that hold modules but have no code of their own.
    Folders(Rc<[String]>),
    /// A library, by the name that checks and the prelude know it by.
    External(Rc<str>),
    /// It should be in the workspace, but is not.
    Missing,
}

/// Whether a file is built together with another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Company {
    Usual,
    /// In some other configuration.
    Possible,
    Never,
}

/// How code says which view to show.
#[derive(Clone, Copy)]
pub enum ViewName<'n> {
    Written(&'n str),
    /// It leaves that to a convention, which goes by the name of the function.
    OfFunction(&'n str),
}

/// How one language's modules work in one workspace. Paths are relative to the root.
pub trait Rules: Send + Sync {
    /// The module that `specifier` means in the file `from`.
    fn locate(&self, from: FileId, specifier: &str, lookup: &Lookup) -> Module;

    /// The import path of the package that the file belongs to.
    fn package(&self, file: FileId, lookup: &Lookup) -> String;

    /// Whether an external module comes with the language.
    fn is_standard(&self, specifier: &str) -> bool;

    /// Files with the same namespace see each other's top-level names without an import.
    fn namespace(&self, _path: &str, _facts: &Facts) -> Option<String> {
        None
    }

    /// Any one file of a namespace that [`Self::locate`] gave.
    fn namespace_file(&self, _namespace: &str, _lookup: &Lookup) -> Option<FileId> {
        None
    }

    /// Whether code in the file `from` can see the declarations of a file in a namespace.
    fn sees(&self, _from: &str, _declaring: &str) -> bool {
        true
    }

    /// Asked where several files of a namespace declare one name.
    fn company(&self, _from: FileId, _twin: FileId, _lookup: &Lookup) -> Company {
        Company::Usual
    }

    /// Whether partial classes of one full name in these two files are one class.
    fn can_join(&self, _one: &str, _other: &str) -> bool {
        true
    }

    /// Where imports paste in text: the files that may import this one, among others.
    fn possible_includers(&self, _file: FileId, _lookup: &Lookup) -> Vec<FileId> {
        Vec::new()
    }

    /// The modules whose names a file can use, because its project imports them for every file.
    fn ambient_modules(&self, _file: FileId, _lookup: &Lookup) -> Vec<Module> {
        Vec::new()
    }

    /// The files from which a framework supplies a name that `from` neither declares nor imports.
    fn auto_imports(&self, _from: FileId, _name: &str, _lookup: &Lookup) -> Vec<FileId> {
        Vec::new()
    }

    /// What stands for each view that is shown when code in `from` asks for this one.
    fn views(&self, _from: FileId, _name: ViewName, _lookup: &Lookup) -> Vec<SymbolRef> {
        Vec::new()
    }

    /// Whether the file as a whole is what its importers use, as a component is.
    fn is_component(&self, _path: &str) -> bool {
        false
    }

    /// Whether the second file holds the rest of the first one's class, whatever its namespace.
    fn is_code_behind(&self, _view: &str, _code: &str) -> bool {
        false
    }

    /// Keys under which the other methods want to find this file.
    fn provides(&self, _path: &str, _facts: &Facts) -> Vec<Key> {
        Vec::new()
    }

    /// The module that is reached as a member of another.
    fn submodule(&self, _parent: &Module, _name: &str, _lookup: &Lookup) -> Option<Module> {
        None
    }

    /// The file whose module holds this file's. Only Rust asks.
    fn parent_module(&self, _file: FileId, _lookup: &Lookup) -> Option<FileId> {
        None
    }

    /// The name that an import without an alias gives its module.
    fn implied_name<'m>(&self, _module: &'m Module) -> Option<&'m str> {
        None
    }

    /// Whether a wildcard import of the module with these facts takes `name`.
    fn wildcard_takes(&self, _name: &str, _module: &Facts) -> bool {
        true
    }

    /// The prelude's name for something external, such as `typing.List`.
    fn prelude_name(&self, _external: &str) -> Option<String> {
        None
    }

    /// Whether objects from outside the workspace commonly have a method of this name, so that
    /// the name alone is no evidence of what a call means.
    fn is_library_method(&self, name: &str) -> bool;

    /// A quick test of whether a string with this part can be a path through the workspace's modules.
    fn has_module_named(&self, _name: &str, _lookup: &Lookup) -> bool {
        false
    }

    /// The other files whose fixtures a test can ask for, nearest first.
    fn fixture_files(&self, _test: FileId, _lookup: &Lookup) -> Vec<FileId> {
        Vec::new()
    }
}

/// Going by its name and its folders alone, since the user's settings are no input of resolution.
pub(crate) fn looks_like_test(path: &str) -> bool {
    path.split(|each: char| !each.is_alphanumeric()).any(|word| {
        matches!(word, "test" | "tests" | "conftest" | "spec" | "specs" | "e2e" | "mocks")
            || word.ends_with("Test")
            || word.ends_with("Tests")
    })
}

//! C and C++: an include pastes in a file's text, and a declaration stands for a definition in
//! any file. Overloads are chosen in `overloading`.

pub(super) mod constness;
pub(super) mod includes;
pub(super) mod linking;
pub(super) mod relations;

use std::rc::Rc;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::facts::{BindingId, ExprId};

use crate::FileId;
use crate::core::Mode;
use crate::core::digests::Closure;
use crate::core::names::Meaning;
use crate::core::ty::In;

/// A namespace, and a name in it.
type FullName<'a> = (String, &'a str);

/// A file uses one name in many blocks, and a large project declares it in hundreds of files.
#[derive(Default)]
pub(crate) struct Memos<'a> {
    included: FxHashMap<FileId, Rc<Closure>>,
    /// The files through which the one being resolved is seen, as far as they are known, and how
    /// many of those have had their own includers added.
    viewers: (Vec<FileId>, usize),
    declared_in_sight: FxHashMap<FullName<'a>, Rc<[In<BindingId>]>>,
    meanings: FxHashMap<(FullName<'a>, Mode), Vec<Meaning>>,
    definitions: FxHashMap<In<BindingId>, Vec<(In<BindingId>, bool)>>,
    /// The members being sought, since namespaces can be opened into one another.
    open_namespaces: Vec<(In<ExprId>, &'a str)>,
}

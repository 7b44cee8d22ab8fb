//! A second try at a use whose target the types do not prove. It may suppose what is only likely,
//! such as that a library which is handed a class returns an instance of it.
//!
//! It keeps its answers apart from those of the first try. So nothing that is supposed can make an
//! edge exact, or change one that is.

use std::mem::swap;

use rustc_hash::FxHashMap;
use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{ExprId, Reference};

use super::names::Meanings;
use super::targets::{self, Target};
use super::ty::{In, Ty};
use super::{Mode, Resolver};
use crate::FileId;

/// Code that is given more things than this takes anything, and depends on none of them.
pub(crate) const MAX_SUPPOSED_TARGETS: usize = 4;

/// The answers of the try that is not running.
#[derive(Default)]
pub(super) struct Suppositions {
    is_on: bool,
    evaluated: FxHashMap<(In<ExprId>, Mode), Ty>,
    meanings: FxHashMap<(In<ExprId>, Mode), Meanings>,
    callees: FxHashMap<In<ExprId>, Meanings>,
}

impl Resolver<'_> {
    pub(crate) fn is_supposing(&self) -> bool {
        self.suppositions.is_on
    }

    /// Runs `work` on proven types alone.
    pub(crate) fn surely<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.is_supposing() { self.in_other_try(work) } else { work(self) }
    }

    fn in_other_try<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.change_try();
        let result = work(self);
        self.change_try();
        result
    }

    fn change_try(&mut self) {
        let other = &mut self.suppositions;
        other.is_on = !other.is_on;
        swap(&mut self.evaluated, &mut other.evaluated);
        swap(&mut self.meanings, &mut other.meanings);
        swap(&mut self.memos.callees, &mut other.callees);
    }
}

pub(super) fn supposed_targets(cx: &mut Resolver, reference: &Reference) -> Vec<Target> {
    if cx.family == Family::C {
        return Vec::new();
    }
    let (targets, _) = cx.in_other_try(|cx| targets::of_reference(cx, reference));
    if targets.len() > MAX_SUPPOSED_TARGETS {
        return Vec::new();
    }
    targets.into_iter().map(|target| Target { exact: false, ..target }).collect()
}

/// While supposing: the proven type, if that leaves nothing to suppose.
pub(super) fn settled_type(cx: &mut Resolver, expr: In<ExprId>, mode: Mode) -> Option<Ty> {
    let proven = cx.is_supposing().then(|| cx.surely(|cx| cx.evaluate(expr, mode)))?;
    (mode == Mode::Type || !is_open(&proven)).then_some(proven)
}

/// Whether a value of this type, or one inside it, may be anything.
fn is_open(ty: &Ty) -> bool {
    match ty {
        Ty::Unknown | Ty::Nothing | Ty::External(_) => true,
        Ty::Instance(class) if class.scope.file == FileId::PRELUDE => {
            class.env.entries().iter().any(|(_, argument)| is_open(argument))
        }
        Ty::Tuple(parts) | Ty::Union(parts) => parts.iter().any(is_open),
        _ => false,
    }
}

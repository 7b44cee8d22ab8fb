//! A summary of a node's children, which rules most patterns out without trying them.

use crate::tree::Node;

/// One bit for having any, and one for each field and kind. Several share a bit.
#[derive(Clone, Copy)]
pub(super) struct Children {
    fields: u64,
    kinds: u64,
}

impl Children {
    pub const NONE: Self = Self { fields: 0, kinds: 0 };

    pub fn of(node: Node) -> Self {
        let add = |all: Self, child: Node| all.with(child.field_id(), Some(child.kind_id()));
        node.children_with_extras().fold(Self::NONE, add)
    }

    /// Field 0 is none.
    pub fn with(self, field: u16, kind: Option<u16>) -> Self {
        Self {
            fields: self.fields | 1 | 1 << (field % 64),
            kinds: self.kinds | kind.map_or(0, |kind| 1 << (kind % 64)),
        }
    }

    pub fn shared_with(self, other: Self) -> Self {
        Self { fields: self.fields & other.fields, kinds: self.kinds & other.kinds }
    }

    pub fn include(self, needed: Self) -> bool {
        needed.fields & !self.fields == 0 && needed.kinds & !self.kinds == 0
    }
}

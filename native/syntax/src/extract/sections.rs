//! Statements that flag other declarations, as a `private` on a line of its own does.

use super::roles::Roles;
use super::unquoted;
use super::vocabulary::{Slot, Statement};
use crate::facts::Flags;
use crate::tree::{Node, NodeId};

struct Section<'t> {
    node: Node<'t>,
    body: Option<Node<'t>>,
    name: Option<Node<'t>>,
}

impl<'t> Roles<'t> {
    pub(super) fn apply_sections(&mut self) {
        let sections: Vec<Section> = (self.statements())
            .filter(|(_, statement, _)| *statement == Statement::Section)
            .map(|(node, _, found)| Section {
                node,
                body: found.slot(Slot::Body),
                name: found.slot(Slot::Name),
            })
            .collect();
        // A body can make the sections in it static, so those come second.
        for section in &sections {
            let Some(body) = section.body else { continue };
            let flags = self.flags(section.node) & (Flags::STATIC | Flags::EXTENSION);
            self.flag_statements(body, body.id..body.after(), flags, |_, _| true);
        }
        for (index, section) in sections.iter().enumerate().filter(|(_, it)| it.body.is_none()) {
            let flags = self.flags(section.node);
            let is_on_its_side = |own: Flags| (own ^ flags) & Flags::STATIC == Flags::empty();
            match (section.name, section.node.parent()) {
                // The section is an argument of a call, which stands among the declarations.
                (Some(name), _) => {
                    let Some(list) = section.node.ancestors().nth(2) else { continue };
                    self.flag_statements(list, list.id..section.node.id, flags, |own, named| {
                        is_on_its_side(own) && named == Some(unquoted(name))
                    });
                }
                (None, Some(list)) => {
                    let is_next = |it: &&Section| {
                        it.body.or(it.name).is_none()
                            && it.node.parent().is_some_and(|parent| parent.id == list.id)
                    };
                    let later = sections[index + 1..].iter();
                    let next = later.take_while(|it| list.contains(it.node)).find(is_next);
                    let range = section.node.after()..next.map_or(list.after(), |it| it.node.id);
                    self.flag_statements(list, range, flags, |own, _| is_on_its_side(own));
                }
                (None, None) => {}
            }
        }
    }

    /// Flags the methods, mixins and sections among these nodes that are directly in `list`'s scope.
    fn flag_statements(
        &mut self,
        list: Node<'t>,
        nodes: std::ops::Range<NodeId>,
        flags: Flags,
        is_wanted: impl Fn(Flags, Option<&str>) -> bool,
    ) {
        let first = self.statements.partition_point(|each| each.0 < nodes.start);
        let among = self.statements[first..].iter().take_while(|each| each.0 < nodes.end);
        let mut flagged = Vec::new();
        for &(id, statement, index) in among {
            let node = self.root.at(id);
            let takes_flags = match statement {
                Statement::Symbol(kind) => kind.is_callable(),
                Statement::Mixin | Statement::Section => flags.contains(Flags::STATIC),
                _ => false,
            };
            let mut between = node.ancestors().take_while(|outer| outer.id > list.id);
            if takes_flags
                && is_wanted(self.flags(node), self.found(index).slot(Slot::Name).map(unquoted))
                && between.all(|outer| self.scope(outer).is_none())
            {
                flagged.push(node);
            }
        }
        flagged.into_iter().for_each(|node| self.nodes[node.index()].flags |= flags);
    }
}

//! Fills the values of constants into a string.

use shadowgraph_syntax::Family;
use shadowgraph_syntax::facts::{BindingId, BindingKind, Expr, ExprId};
use shadowgraph_syntax::wiring::{Part, Template};

use super::Reader;
use super::wires::{UNKNOWN, UNSET};
use crate::FileId;
use crate::core::Mode;
use crate::core::ty::In;

/// Constants that are made of constants end here, and so do those that are made of themselves.
const MAX_DEPTH: u32 = 4;

/// Writes what stands for a value that is not known, given its name.
type Filler = fn(&str) -> String;

impl<'a> Reader<'_, 'a> {
    /// With [`UNKNOWN`] for each value that is.
    pub(super) fn text(&mut self, template: &'a Template) -> String {
        self.filled(self.cx.origin, template, |_| UNKNOWN.to_string(), 0)
    }

    /// With the name of each value that is not known, between two [`UNSET`].
    pub(super) fn outline(&mut self, template: &'a Template) -> String {
        self.filled(self.cx.origin, template, |name| format!("{UNSET}{name}{UNSET}"), 0)
    }

    /// None unless all of it is known.
    pub(super) fn literal(&mut self, template: &'a Template) -> Option<String> {
        Some(self.text(template)).filter(|text| !text.contains(UNKNOWN))
    }

    /// Whether all of it is a parameter, as in a function that adds whichever route it is given.
    pub(super) fn is_parameter(&self, template: &Template) -> bool {
        let [Part::Value(spot, _)] = *template.0 else { return false };
        let expr = self.expr(spot);
        let Expr::Bound(ids) = self.cx.get(expr) else { return false };
        ids.iter().all(|&id| self.cx.get(expr.with(id)).kind == BindingKind::Parameter)
    }

    fn filled(
        &mut self,
        file: FileId,
        template: &'a Template,
        filler: Filler,
        depth: u32,
    ) -> String {
        let mut text = String::new();
        for part in &template.0 {
            match part {
                Part::Text(piece) => text += piece,
                Part::Value(spot, name) => {
                    let wiring = self.cx.facts(file).wiring.as_ref().filter(|_| depth < MAX_DEPTH);
                    let value = wiring.map(|it| In { file, id: it.spot(*spot).expr });
                    let known = value.and_then(|value| self.constant(value, filler, depth + 1));
                    text += &known.unwrap_or_else(|| filler(name));
                }
            }
        }
        text
    }

    fn constant(&mut self, value: In<ExprId>, filler: Filler, depth: u32) -> Option<String> {
        let ids: Vec<In<BindingId>> = match self.cx.get(value) {
            Expr::Bound(ids) if self.cx.family == Family::Ruby => {
                ids.iter().map(|&id| value.with(id)).collect()
            }
            _ if self.cx.family == Family::Ruby => return None,
            _ => self.cx.meanings(value, Mode::Value).first()?.ids().to_vec(),
        };
        // A prefix that is empty unless a condition sets it is taken to be empty.
        let is_empty = |id: &In<BindingId>| {
            self.cx.facts(id.file).text_of(id.id).is_some_and(Template::is_empty)
        };
        let [id] = *ids else { return ids.iter().any(is_empty).then(String::new) };
        let template = self.cx.facts(id.file).text_of(id.id)?;
        Some(self.filled(id.file, template, filler, depth))
    }
}

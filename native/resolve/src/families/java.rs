//! Java: a function can stand for an interface that requires just one method.

use shadowgraph_syntax::facts::{BindingId, Flags};

use crate::core::Resolver;
use crate::core::ty::{Applied, In, Ty};
use crate::families::overloading::inherited::{self, MemberKind};

/// The one method that a function must supply in order to stand for this interface.
pub(super) fn functional_method(cx: &mut Resolver, interface: &Applied) -> Option<Applied> {
    if !cx.get(interface.scope).flags.contains(Flags::INTERFACE) {
        return None;
    }
    let root = match cx.root_type() {
        Some(Ty::Instance(root)) => Some(root.scope),
        _ => None,
    };
    for holder in cx.lineage(interface.scope).iter().flat_map(|ancestor| &ancestor.class) {
        let is_required = |id: &In<BindingId>| {
            let has_body = Flags::OPTIONAL | Flags::STATIC | Flags::PRIVATE;
            inherited::member_kind(cx, *id) == MemberKind::Method
                && !cx.get(*id).flags.intersects(has_body)
                && root.is_none_or(|root| cx.own_members(root, cx.binding_name(*id)).is_empty())
        };
        if let Some(method) = cx.all_own_members(holder.scope).into_iter().find(is_required) {
            let receiver = Ty::Instance(interface.clone());
            let env = cx.member_env(holder, &interface.env, &receiver, method);
            return Some(Applied { scope: cx.declared_scope(method)?, env });
        }
    }
    None
}

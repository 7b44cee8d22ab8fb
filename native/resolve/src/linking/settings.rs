//! What one file sets by name and another uses: prefixes of paths, and aliases of middleware.

use rustc_hash::FxHashMap;

use super::AllWires;
use crate::wiring::wires::{Guard, Scope, UNSET};

#[derive(Default)]
pub(super) struct Settings<'w> {
    /// None for a name that is given different texts.
    texts: FxHashMap<&'w str, Option<&'w str>>,
    guards: FxHashMap<&'w str, &'w Guard>,
}

impl<'w> Settings<'w> {
    pub fn new(all: AllWires<'w>) -> Self {
        let mut settings = Self::default();
        for (_, wires) in all {
            for (name, text) in &wires.settings {
                let known = settings.texts.entry(name).or_insert(Some(text));
                known.take_if(|known| known != text);
            }
            for alias in wires.guard_uses.iter().filter(|each| each.scope == Scope::Alias) {
                settings.guards.insert(&alias.guard.label, &alias.guard);
            }
        }
        settings
    }

    /// A value that is still not known becomes a parameter.
    pub fn filled(&self, path: &str) -> String {
        let mut filled = String::new();
        for (index, part) in path.split(UNSET).enumerate() {
            match self.texts.get(part).copied().flatten() {
                _ if index % 2 == 0 => filled += part,
                Some(text) => filled += text,
                None => filled += &format!("{{{part}}}"),
            }
        }
        filled.replace("//", "/")
    }

    pub fn knows_start_of(&self, path: &str) -> bool {
        let value =
            path.trim_start_matches('/').strip_prefix(UNSET).and_then(|it| it.split(UNSET).next());
        value.is_none_or(|name| self.texts.get(name).is_some_and(Option::is_some))
    }

    /// An alias may be followed by its arguments, as in `role:admin`.
    pub fn with_code(&self, guard: &Guard) -> Guard {
        let alias = guard.label.split(':').next().and_then(|name| self.guards.get(name));
        let code = &alias.filter(|_| guard.code.is_empty()).unwrap_or(&guard).code;
        Guard { code: code.clone(), ..guard.clone() }
    }
}

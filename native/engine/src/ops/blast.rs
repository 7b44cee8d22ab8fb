//! The blast radius: what a symbol depends on, and what depends on it.

use rustc_hash::FxHashSet;
use shadowgraph_graph::{Heading, Reached, SymbolId, Walk};

use super::limit_or;
use super::nodes::Nodes;
use crate::api::{Blast, BlastRequest, Direction};
use crate::checks::Withheld;
use crate::view::View;
use crate::{Result, Workspace};

pub(crate) const DEFAULT_DEPTH: u32 = 2;
pub(crate) const DEFAULT_LIMIT: usize = 50;

impl Workspace {
    pub fn blast(&mut self, request: BlastRequest) -> Result<Blast> {
        self.query(|view| {
            let root = view.graph_symbol(&request.target)?;
            let starts = view.with_members(root)?;
            let is_product = |file| view.files.path(file).is_some_and(|path| !view.is_test(path));
            let walk = |heading, unwanted| -> Result<Vec<Reached>> {
                if request.direction == Some(unwanted) {
                    return Ok(Vec::new());
                }
                let walk = Walk {
                    follow_likely: !request.hide_likely,
                    follow_imports: root.index() == 0,
                    admits: &|file| !request.hide_tests || is_product(file),
                    ..Walk::new(heading, request.depth.unwrap_or(DEFAULT_DEPTH))
                };
                view.walk(&starts, Vec::new(), &walk)
            };
            let dependents = walk(Heading::Dependents, Direction::Dependencies)?;
            let dependencies = walk(Heading::Dependencies, Direction::Dependents)?;
            let reached = dependents.iter().chain(&dependencies).map(|each| each.symbol);
            let placed = view.active_notes_around(reached.chain([root]))?;
            let nodes = Nodes::new(view, &placed, &[&dependents, &dependencies])?;
            let root_node = nodes.start(root)?;
            let is_shown = |each: &Reached| {
                request.show_generated || root_node.generated || !nodes.is_generated(each.symbol)
            };
            let list = |reached: &[Reached]| {
                nodes.list(reached, Some(root), limit_or(request.limit, DEFAULT_LIMIT), is_shown)
            };
            let mut blast = Blast {
                dependents: list(&dependents)?,
                dependencies: list(&dependencies)?,
                truncated: false,
                total_dependents: dependents.len() as u32,
                total_dependencies: dependencies.len() as u32,
                collapsed: dependents
                    .iter()
                    .chain(&dependencies)
                    .filter(|each| !is_shown(each))
                    .count() as u32,
                unresolved_calls: view.unresolved_calls(root)?,
                root: root_node.clone(),
            };
            blast.truncated =
                blast.dependents.len() + blast.dependencies.len() + (blast.collapsed as usize)
                    < dependents.len() + dependencies.len();
            if !request.skip_ages {
                view.date(
                    std::iter::once(&mut blast.root)
                        .chain(&mut blast.dependents)
                        .chain(&mut blast.dependencies)
                        .collect(),
                )?;
            }
            Withheld::of(view)?.leave_out_of_blast(&mut blast);
            Ok(blast)
        })
    }
}

impl View<'_> {
    /// Says so if the walk is cut short.
    pub(crate) fn walk(
        &self,
        starts: &[SymbolId],
        seeds: Vec<Reached>,
        walk: &Walk,
    ) -> Result<Vec<Reached>> {
        let reached = self.graph.walk(starts, seeds, walk, &|file| self.files.rank(file))?;
        if reached.len() == walk.limit {
            self.warn(format!(
                "only the nearest {} symbols were reached, so totals and lists are incomplete",
                walk.limit
            ));
        }
        Ok(reached)
    }

    /// A class, or a file, is also all that is declared in it; a type is also its methods.
    pub(crate) fn with_members(&self, root: SymbolId) -> Result<Vec<SymbolId>> {
        let table = self.table_of(root)?;
        let mut members = self.with_inside(root)?;
        if root.index() > 0 {
            members = self.with_continuations(members)?;
        }
        let name = &table.symbols[root.index()].name;
        let Some(home) = self.files.at(table.path.as_str()).filter(|_| name.kind.is_type()) else {
            return Ok(members);
        };
        let settings = self.settings(&table.path)?;
        if settings.is_some_and(|settings| settings.family.keeps_methods_in_blocks()) {
            members.extend(self.block_members(root, name.simple())?);
            return Ok(members);
        }
        let shares_package =
            settings.is_some_and(|settings| settings.family.spreads_methods_over_package());
        let neighbours = self.files.iter().filter(|(path, file)| {
            file.id == home.id
                || shares_package
                    && file.package == home.package
                    && path.split().0 == table.path.split().0
        });
        for (path, file) in neighbours {
            let Some(other) = self.saved().table(path)? else { continue };
            let is_detached = |index: &usize| {
                other.symbols[*index].parent == 0
                    && other.symbols[*index].name.owner() == Some(&name.qualified)
            };
            members.extend(
                (1..other.symbols.len())
                    .filter(is_detached)
                    .map(|index| SymbolId::new(file.id, index)),
            );
        }
        let mut seen = FxHashSet::default();
        members.retain(|&member| seen.insert(member));
        Ok(members)
    }

    pub(super) fn with_inside(&self, root: SymbolId) -> Result<Vec<SymbolId>> {
        let table = self.table_of(root)?;
        let inside = (root.index() + 1..table.symbols.len())
            .take_while(|&index| table.symbols[index].parent as usize >= root.index());
        let indexes = std::iter::once(root.index()).chain(inside);
        Ok(indexes.map(|index| SymbolId::new(root.file(), index)).collect())
    }
}

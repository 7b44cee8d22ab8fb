//! Connects each request to the routes that it can mean.

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{Asked, Paths};
use super::{AllWires, Endpoint, Links, Stray, edge, symbol_of};
use crate::wiring::wires::{Address, Request, UNKNOWN};
use crate::{EdgeKind, FileId, SymbolRef};

/// Of more routes than this that fit a request equally well, only the nearest get an edge.
const MAX_TIES: usize = 8;

struct Table<'e, 'w> {
    endpoints: &'e [Endpoint<'w>],
    paths: Paths<'e>,
    by_name: FxHashMap<&'e str, Vec<usize>>,
    /// Files that are near in the order of paths are near in the tree.
    ranks: FxHashMap<FileId, usize>,
}

pub(super) fn connect(all: AllWires, endpoints: &[Endpoint], links: &mut Links) {
    if endpoints.is_empty() {
        return;
    }
    let table = Table::new(all, endpoints);
    for (file, wires) in all {
        let (mut answered, mut unanswered) = (Vec::new(), Vec::new());
        for request in &wires.requests {
            let source = symbol_of(*file, request.site);
            let Some((mut routes, is_sure)) = table.routes_for(source, request) else { continue };
            if routes.len() > MAX_TIES {
                routes.truncate(MAX_TIES);
                links.strays.push(Stray { source, at: request.site.at, has_address: false });
            }
            if !routes.is_empty() {
                answered.push((source, request, is_sure && routes.len() == 1, routes));
            } else if request.address.is_sent() {
                unanswered.push((source, request));
            }
        }
        // A function that spells out an address, and sends to one that is not known, asks for that.
        let senders: FxHashSet<_> = unanswered.iter().map(|(source, _)| *source).collect();
        let spellers: FxHashSet<_> = answered.iter().map(|(source, ..)| *source).collect();
        for (source, request, exact, routes) in answered {
            let is_sent = request.address.is_sent() || senders.contains(&source);
            let kind = if is_sent { EdgeKind::Requests } else { EdgeKind::References };
            let others = routes.into_iter().filter(|route| *route != source);
            links.edges.extend(others.map(|it| edge(source, it, kind, exact, request.site.at)));
        }
        unanswered
            .retain(|(source, it)| it.address == Address::Unknown || !spellers.contains(source));
        links.strays.extend(unanswered.into_iter().map(|(source, request)| {
            let asked =
                if let Address::Path(path) = &request.address { Asked::new(path) } else { None };
            Stray {
                source,
                at: request.site.at,
                has_address: asked.is_some_and(|it| !it.is_blank()),
            }
        }));
    }
}

impl<'e, 'w> Table<'e, 'w> {
    fn new(all: AllWires, endpoints: &'e [Endpoint<'w>]) -> Self {
        let ranks = all.iter().enumerate().map(|(rank, (file, _))| (*file, rank)).collect();
        let mut table =
            Self { endpoints, paths: Paths::default(), by_name: FxHashMap::default(), ranks };
        for (number, endpoint) in endpoints.iter().enumerate().filter(|(_, it)| it.is_served) {
            table.paths.add(number, &endpoint.path);
            if let Some(name) = &endpoint.name {
                table.by_name.entry(name).or_default().push(number);
            }
        }
        table
    }

    /// With whether the address surely means them. None if it is on another host.
    fn routes_for(&self, source: SymbolRef, request: &Request) -> Option<(Vec<SymbolRef>, bool)> {
        let (mut numbers, is_sure) = match &request.address {
            Address::Name(name) => self.named(name, request),
            Address::Path(path) => self.at_path(&Asked::new(path)?, source, request),
            Address::Mention(path) => (self.at_path(&Asked::new(path)?, source, request).0, false),
            Address::Unknown => (Vec::new(), false),
        };
        self.put_nearest_first(&mut numbers, source);
        let mut routes: Vec<_> = numbers.into_iter().map(|it| self.endpoints[it].route).collect();
        routes.dedup();
        Some((routes, is_sure))
    }

    fn named(&self, name: &str, request: &Request) -> (Vec<usize>, bool) {
        let (mut numbers, is_sure) = match self.by_name.get(name) {
            Some(numbers) => (numbers.clone(), true),
            None => {
                let alike = self.by_name.iter().filter(|(known, _)| is_alike(name, known));
                (alike.flat_map(|(_, numbers)| numbers.iter().copied()).collect(), false)
            }
        };
        numbers.sort_unstable();
        prefer(&mut numbers, |&number| self.takes_method(number, request));
        (numbers, is_sure)
    }

    fn at_path(&self, asked: &Asked, source: SymbolRef, request: &Request) -> (Vec<usize>, bool) {
        if asked.is_blank() {
            return (Vec::new(), false);
        }
        let is_mention = matches!(request.address, Address::Mention(_));
        let mut fits = self.paths.fitting(asked, !is_mention || asked.is_open, |number, fit| {
            self.takes_method(number, request) && (!is_mention || fit.has_word())
        });
        prefer(&mut fits, |(number, fit)| {
            fit.is_whole && self.endpoints[*number].route.file == source.file
        });
        prefer(&mut fits, |(_, fit)| !fit.takes_anything());
        // After a base address, a route that only has parameters there is no evidence.
        prefer(&mut fits, |(_, fit)| fit.has_word());
        let Some(best) = fits.iter().map(|(_, fit)| fit).max().cloned() else {
            return (Vec::new(), false);
        };
        let numbers = fits.into_iter().filter(|(_, fit)| *fit == best).map(|(number, _)| number);
        (numbers.collect(), best.is_sure())
    }

    fn takes_method(&self, number: usize, request: &Request) -> bool {
        match (request.method.as_deref(), self.endpoints[number].method) {
            (Some("HEAD"), Some("GET")) | (Some("OPTIONS"), _) => true,
            (Some(asked), Some(served)) => asked == served,
            _ => true,
        }
    }

    /// A test may declare routes of its own, and a repository may hold many applications.
    fn put_nearest_first(&self, numbers: &mut Vec<usize>, source: SymbolRef) {
        let route = |number: &usize| self.endpoints[*number].route;
        prefer(numbers, |number| route(number).file == source.file);
        if numbers.len() > MAX_TIES {
            let place =
                |it: SymbolRef| (self.ranks.get(&it.file).copied().unwrap_or(0), it.index.0);
            let (own_file, own_index) = place(source);
            numbers.sort_by_key(|number| {
                let (file, index) = place(route(number));
                (
                    file.abs_diff(own_file),
                    if file == own_file { index.abs_diff(own_index) } else { 0 },
                )
            });
        }
    }
}

/// Keeps those that pass, unless none does.
fn prefer<T>(all: &mut Vec<T>, passes: impl Fn(&T) -> bool) {
    if all.iter().any(&passes) {
        all.retain(passes);
    }
}

/// A name that is only partly known, or that leaves out the namespace which it is in.
fn is_alike(asked: &str, known: &str) -> bool {
    match asked.split_once(UNKNOWN) {
        Some((before, _)) => {
            let after = asked.rsplit(UNKNOWN).next().unwrap_or_default();
            before.len() + after.len() > 1 && known.starts_with(before) && known.ends_with(after)
        }
        None => known
            .strip_suffix(asked)
            .is_some_and(|before| before.ends_with([':', '.']) || asked.starts_with('.')),
    }
}

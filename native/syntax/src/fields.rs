//! Fields and the members of enums, which a language's `fields.scm` finds on request.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::extract::Declaration;
use crate::facts::Flags;
use crate::fingerprint::{Fingerprint, Printer, RangePrints, Scan, Scheme, Tokens};
use crate::grammar::{Grammar, GrammarError, fault_in};
use crate::parse::{Extraction, ParsedFile};
use crate::parts::{self, Part, tidy_name};
use crate::query::Query;
use crate::symbol::{Symbol, SymbolKind, SymbolName};
use crate::text::Position;
use crate::tree::{Node, NodeId};

/// Fields inside more than this many others are part of the last.
const MAX_NESTING: usize = 16;

pub struct FieldQuery(Query<Capture>);

#[derive(Clone, Copy, PartialEq, strum::EnumString)]
#[strum(serialize_all = "snake_case")]
enum Capture {
    /// A declaration that stands directly in a type, or in the value of a constant.
    Field,
    /// One that counts only if it stands directly in the value of another.
    Inner,
    /// A constructor's parameter that is a field too.
    Parameter,
    /// An assignment in a method, which counts if nothing declares the field.
    Assigned,
    /// Without one in its own pattern, a field is named by the first that it holds.
    Name,
    /// The statement around a field, which may declare others of the same type.
    Shared,
    /// It is part of the declaration after it.
    Prefix,
    /// A member whose value is one more than that of the member before it.
    Numbered,
}

/// One declaration of a field.
struct Site<'t> {
    role: Capture,
    own: Node<'t>,
    name: Node<'t>,
    /// With its type and modifiers.
    whole: Node<'t>,
    /// What its fingerprint covers.
    nodes: Vec<Node<'t>>,
    start: u32,
    end: u32,
    number: Option<u32>,
}

/// All the declarations of one name in one type.
struct Field<'s, 't> {
    qualified: String,
    parent: usize,
    /// Of two ways to declare it, the lesser counts.
    rank: Rank,
    sites: Vec<&'s Site<'t>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Declared,
    SetByConstructor,
    SetElsewhere,
}

impl<'t> Field<'_, 't> {
    /// As much of one as it takes to find the statements about it.
    fn declaration(&self) -> Declaration<'t> {
        let (first, qualified) = (self.sites[0], self.qualified.clone());
        Declaration {
            name: SymbolName { kind: SymbolKind::Field, qualified, ordinal: 1 },
            parent: 0,
            range: first.start..first.end,
            name_start: first.name.start(),
            name_node: Some(first.name).filter(|_| self.rank == Rank::Declared),
            signature: String::new(),
            holder: None,
            flags: Flags::empty(),
            parts: Vec::new(),
            holes: Vec::new(),
            routes: Vec::new(),
            position: None,
        }
    }
}

impl FieldQuery {
    pub fn new(grammar: &Grammar, source: &str) -> Result<Self, GrammarError> {
        Query::new(&grammar.language, source).map(Self).map_err(fault_in("fields.scm"))
    }

    /// In source order.
    fn sites<'t>(&self, root: Node<'t>) -> Vec<Site<'t>> {
        let mut marked: FxHashSet<(NodeId, u8)> = FxHashSet::default();
        let mut found = Vec::new();
        self.0.each_match(root, |each| {
            let node = |wanted| each.known().find(|it| it.0 == wanted).map(|it| root.at(it.1));
            marked.extend(each.known().map(|(capture, id)| (id, capture as u8)));
            for role in [Capture::Field, Capture::Inner, Capture::Parameter, Capture::Assigned] {
                let (name, shared) = (node(Capture::Name), node(Capture::Shared));
                found.extend(node(role).map(|own| (own, role, name, shared)));
            }
        });
        found.sort_by_key(|&(own, role, ..)| (own.id, role as u8));
        found.dedup_by_key(|(own, ..)| own.id);
        let is = |node: Node, capture: Capture| marked.contains(&(node.id, capture as u8));
        let mut sharers: FxHashMap<NodeId, usize> = FxHashMap::default();
        for shared in found.iter().filter_map(|each| each.3) {
            *sharers.entry(shared.id).or_default() += 1;
        }
        let mut shared_nodes: FxHashMap<NodeId, Vec<Node>> = FxHashMap::default();
        let mut last_valued: FxHashMap<Option<NodeId>, (Option<Node>, u32)> = FxHashMap::default();
        let mut sites = Vec::new();
        for (own, role, name, shared) in found {
            let name = name.or_else(|| own.descendants().find(|&it| is(it, Capture::Name)));
            let Some(name) = name else { continue };
            let whole = shared.unwrap_or(own);
            let before = whole.earlier_siblings();
            let before = before.take_while(|&it| it.is_extra() || is(it, Capture::Prefix));
            let mut nodes: Vec<Node> = before.filter(|&it| is(it, Capture::Prefix)).collect();
            let is_alone = shared.is_none_or(|it| sharers[&it.id] == 1);
            let extent = if is_alone { whole } else { own };
            let prefix = nodes.iter().rfind(|it| !it.is_extra()).filter(|_| is_alone);
            let start = prefix.unwrap_or(&extent).start();
            let is_common = |it: &Node| !is(*it, Capture::Field) && it.text() != ",";
            nodes.extend(shared_nodes.entry(whole.id).or_insert_with(|| {
                let levels = own.ancestors().take_while(|it| whole.contains(*it));
                let common = levels.flat_map(Node::children).filter(|it| !it.contains(own));
                common.filter(is_common).collect()
            }) as &[Node]);
            nodes.push(own);
            nodes.sort_by_key(|node| node.id);
            let (valued, since) = last_valued.entry(own.parent().map(|it| it.id)).or_default();
            let number = is(own, Capture::Numbered).then_some(*since);
            match number {
                Some(_) => nodes.extend(valued.and_then(|it| it.named_children().last())),
                None => (*valued, *since) = (Some(own), 0),
            }
            *since += 1;
            sites.push(Site { role, own, name, whole, nodes, start, end: extent.end(), number });
        }
        sites
    }
}

impl ParsedFile<'_> {
    /// Like `extract`, with the fields after the symbols. One that only a method declares, by
    /// assigning to it, has the flag `IMPLIED`.
    pub fn extract_with_fields(
        &self,
        path: &str,
        query: &FieldQuery,
        (grammar, scheme): (&Grammar, &Scheme),
    ) -> Extraction {
        let mut extraction = self.extract(path);
        let (root, sites) = (self.root(), query.sites(self.root()));
        let scan = Scan::new(scheme, root, path);
        let fields = self.group(&sites, &extraction.symbols, &grammar.settings.constructors);
        let declarations: Vec<_> = fields.iter().map(Field::declaration).collect();
        let printer = Printer::new(&scan, root, &declarations, &self.preprocessed);
        let around = fields.iter().zip(&declarations).map(|(field, declaration)| {
            (field.rank == Rank::Declared).then(|| printer.around_field(declaration)).flatten()
        });
        let around: Vec<Option<Fingerprint>> = around.collect();
        let part =
            |(Field { qualified, parent, rank, sites }, around): (Field, &Option<Fingerprint>)| {
                let nodes: Vec<Node> = sites.iter().flat_map(|site| site.nodes.clone()).collect();
                let first = sites[0];
                let (own, sketch) = scan.tokens.summarize_nodes(&nodes, first.name, first.number);
                let fingerprint = around.map_or(own, |it| Fingerprint::of(&[own.0, it.0].concat()));
                Part {
                    kind: SymbolKind::Field,
                    qualified,
                    parent: parent as u32,
                    range: first.start as usize..first.end as usize,
                    name_start: first.name.start() as usize,
                    is_implied: rank != Rank::Declared,
                    fingerprint,
                    sketch,
                }
            };
        let parts = fields.into_iter().zip(&around).map(part).collect();
        parts::append_in(&mut extraction.symbols, root.source(), &self.lines, parts);
        for (field, around) in extraction.symbols.iter_mut().rev().zip(around.iter().rev()) {
            field.additions.surroundings = *around;
        }
        extraction
    }

    /// For each symbol that is a type: a fingerprint that sees only the names of its fields.
    pub fn apart_from_fields(
        &self,
        path: &str,
        query: &FieldQuery,
        scheme: &Scheme,
    ) -> Vec<Option<Fingerprint>> {
        let (tokens, sites) = (Tokens::new(scheme, self.root()), query.sites(self.root()));
        let nodes = sites.iter().flat_map(|site| site.nodes.iter().map(|&node| (node, site.name)));
        let covered = tokens.covered_by(nodes);
        let types = self.declarations(path).0.into_iter();
        types
            .map(|it| {
                it.name.kind.is_type().then(|| tokens.fingerprint_without(&it.parts, &covered))
            })
            .collect()
    }

    /// For a file that holds nothing but code.
    pub fn range_prints(&self, scheme: &Scheme) -> RangePrints {
        RangePrints::new(Tokens::new(scheme, self.root()), self.root())
    }

    fn group<'s, 't>(
        &self,
        sites: &'s [Site<'t>],
        symbols: &[Symbol],
        constructors: &[String],
    ) -> Vec<Field<'s, 't>> {
        let symbol_names: FxHashSet<(u32, u32)> =
            symbols.iter().skip(1).map(|it| (it.name_start.line, it.name_start.column)).collect();
        let mut fields: Vec<Field> = Vec::new();
        let mut known: FxHashMap<(usize, String), usize> = FxHashMap::default();
        let mut open: Vec<(Node, usize)> = Vec::new();
        for site in sites {
            let at = self.lines.position(site.name.start());
            open.retain(|(outer, _)| outer.contains(site.own) && outer.id != site.whole.id);
            if symbol_names.contains(&(at.line, at.column)) || open.len() >= MAX_NESTING {
                continue;
            }
            let Some((holder, rank)) = holder_of(site, at, symbols, constructors) else { continue };
            let is_in_holder = |&&(outer, _): &&(Node, usize)| {
                rank == Rank::Declared && self.lines.position(outer.start()) > symbols[holder].start
            };
            let outer = open.last().filter(is_in_holder);
            let grandparent = site.own.ancestors().nth(1).map(|it| it.id);
            if site.role == Capture::Inner && outer.map(|(it, _)| it.id) != grandparent {
                continue;
            }
            let (parent, qualifier) = match outer {
                Some(&(_, field)) => (symbols.len() + field, &fields[field].qualified),
                None => (holder, &symbols[holder].name.qualified),
            };
            let bare = site.name.text().trim_start_matches(['$', '@']).trim_matches(['"', '\'']);
            let qualified = format!("{qualifier}.{}", tidy_name(&bare.replace('.', "·")));
            let index = *known.entry((parent, qualified.clone())).or_insert(fields.len());
            match fields.get_mut(index) {
                None => fields.push(Field { qualified, parent, rank, sites: vec![site] }),
                Some(field) if rank < field.rank => (field.rank, field.sites) = (rank, vec![site]),
                Some(field) if rank == field.rank && rank != Rank::SetElsewhere => {
                    field.sites.push(site)
                }
                Some(_) => {}
            }
            open.extend((rank == Rank::Declared).then_some((site.whole, index)));
        }
        fields
    }
}

/// The index of the symbol that a field belongs to.
fn holder_of(
    site: &Site,
    at: Position,
    symbols: &[Symbol],
    constructors: &[String],
) -> Option<(usize, Rank)> {
    let last_before = symbols[1..].partition_point(|symbol| symbol.start <= at);
    let parent = |&index: &usize| (index != 0).then(|| symbols[index].parent as usize);
    let mut around = std::iter::successors(Some(last_before), parent)
        .filter(|&index| index != 0 && at <= symbols[index].end)
        .peekable();
    let innermost = &symbols[*around.peek()?];
    let has_fields = |index: &usize| {
        let Symbol { name, flags, .. } = &symbols[*index];
        name.kind.is_type() || name.kind == SymbolKind::Namespace && flags.contains(Flags::PARTIAL)
    };
    match site.role {
        Capture::Parameter => Some((around.find(has_fields)?, Rank::Declared)),
        Capture::Assigned => {
            let rank = match innermost.name.simple() {
                _ if around.peek().is_some_and(has_fields) => Rank::Declared,
                name if constructors.iter().any(|it| it == name) => Rank::SetByConstructor,
                _ => Rank::SetElsewhere,
            };
            Some((around.find(has_fields)?, rank))
        }
        _ => {
            let is_value = matches!(innermost.name.kind, SymbolKind::Const | SymbolKind::Var);
            Some((around.next().filter(|it| is_value || has_fields(it))?, Rank::Declared))
        }
    }
}

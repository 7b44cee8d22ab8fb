//! Arguments of the commands that query the graph, and the requests that they stand for.

use clap::{Args, ValueEnum};
use shadowgraph_engine::api::{
    BlastRequest, DefinitionRequest, Direction, FindRequest, ImpactRequest, PathRequest,
    ReferencesRequest, TargetRequest,
};

use super::word::word;

#[derive(Debug, Args)]
pub struct BlastArgs {
    /// A symbol or a file
    target: String,
    /// How many edges to follow; 2 by default
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Which way to look
    #[arg(long, value_parser = word::<Direction>(), default_value = "both")]
    pub direction: Direction,
    /// The most symbols to list each way; 50 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Leave out tests
    #[arg(long)]
    hide_tests: bool,
    /// Follow exact edges only
    #[arg(long)]
    hide_likely: bool,
    /// List generated and vendored symbols instead of counting them
    #[arg(long)]
    show_generated: bool,
    /// Do not ask git when each symbol last changed
    #[arg(long)]
    no_ages: bool,
    /// Draw a tree, or a Mermaid flowchart
    #[arg(long, default_value = "text")]
    pub format: BlastFormat,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum BlastFormat {
    Text,
    Mermaid,
}

#[derive(Debug, Args)]
pub struct ImpactArgs {
    /// Cover the whole branch since it left this revision, not just uncommitted work
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// How many edges to follow to dependents; 2 by default. Tests are found at any depth
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// The most dependents, and tests, to list; 50 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Follow exact edges only
    #[arg(long)]
    hide_likely: bool,
    /// Write for a terminal, or for a pull request
    #[arg(long, default_value = "text")]
    pub format: ImpactFormat,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
pub enum ImpactFormat {
    Text,
    Markdown,
}

#[derive(Debug, Args)]
pub struct FindArgs {
    /// Part of a name, in any case; it may be qualified, as in `auth.log`
    query: String,
    /// Only symbols of this kind, such as `function`, `method` or `class`
    #[arg(long)]
    kind: Option<String>,
    /// Only in this file or folder
    #[arg(long)]
    path: Option<String>,
    /// Only in this language
    #[arg(long)]
    language: Option<String>,
    /// Only exported symbols
    #[arg(long, conflicts_with = "unexported")]
    exported: bool,
    /// Only symbols that are not exported
    #[arg(long)]
    unexported: bool,
    /// Include each symbol's source
    #[arg(long)]
    body: bool,
    /// The most symbols to list; 20 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

#[derive(Debug, Args)]
pub struct DefinitionArgs {
    /// A use as `FILE:LINE:COLUMN`, every use on `FILE:LINE`, or any other target
    target: String,
}

#[derive(Debug, Args)]
pub struct ReferencesArgs {
    /// A symbol
    target: String,
    /// The most uses to list; 200 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

#[derive(Debug, Args)]
pub struct ImplementationsArgs {
    /// An interface, a class or a method
    target: String,
}

#[derive(Debug, Args)]
pub struct PathArgs {
    /// Only in this file or folder
    path: Option<String>,
}

impl From<BlastArgs> for BlastRequest {
    fn from(args: BlastArgs) -> Self {
        Self {
            target: args.target,
            depth: args.depth,
            direction: Some(args.direction),
            limit: args.limit,
            hide_tests: args.hide_tests,
            hide_likely: args.hide_likely,
            show_generated: args.show_generated,
            skip_ages: args.no_ages,
        }
    }
}

impl From<ImpactArgs> for ImpactRequest {
    fn from(ImpactArgs { base, depth, limit, hide_likely, format: _ }: ImpactArgs) -> Self {
        Self { base, depth, limit, hide_likely }
    }
}

impl From<FindArgs> for FindRequest {
    fn from(args: FindArgs) -> Self {
        Self {
            query: args.query,
            kind: args.kind,
            path: args.path,
            language: args.language,
            exported: (args.exported || args.unexported).then_some(args.exported),
            body: args.body,
            limit: args.limit,
        }
    }
}

impl From<DefinitionArgs> for DefinitionRequest {
    fn from(DefinitionArgs { target }: DefinitionArgs) -> Self {
        Self { target }
    }
}

impl From<ReferencesArgs> for ReferencesRequest {
    fn from(ReferencesArgs { target, limit }: ReferencesArgs) -> Self {
        Self { target, limit }
    }
}

impl From<ImplementationsArgs> for TargetRequest {
    fn from(ImplementationsArgs { target }: ImplementationsArgs) -> Self {
        Self { target }
    }
}

impl From<PathArgs> for PathRequest {
    fn from(PathArgs { path }: PathArgs) -> Self {
        Self { path }
    }
}

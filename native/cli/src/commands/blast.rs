//! `blast`: a blast radius, as a tree each way.

use clap::{Args, ValueEnum};
use shadowgraph_engine::api::{Blast, BlastRequest, Direction, GraphNode};
use shadowgraph_engine::{Result, Workspace};

use crate::arguments::{TARGET_HELP, word};
use crate::engine::Engine;
use crate::output::{Exit, Output};
use crate::render::doubt::{self, DoubtFlag};
use crate::render::mermaid;
use crate::render::page::Page;
use crate::render::tree::{Forest, draw_root};
use crate::render::wording::{self, LIST_ALL};

/// Show a symbol's blast radius: what depends on it, and what it depends on
#[derive(Debug, Args)]
#[command(after_help = TARGET_HELP)]
pub struct BlastArgs {
    /// A symbol or a file
    target: String,
    /// How many steps to go from the target; 2 by default
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    /// Show what depends on the target, what it depends on, or both
    #[arg(long, value_parser = word::<Direction>(), default_value = "both")]
    direction: Direction,
    /// The most symbols to list each way; 50 by default, 0 for all
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Leave out tests
    #[arg(long)]
    hide_tests: bool,
    /// Leave out uses that are only likely, and follow the exact ones
    #[arg(long)]
    hide_likely: bool,
    /// List generated and vendored symbols instead of counting them
    #[arg(long)]
    show_generated: bool,
    #[command(flatten)]
    doubt: DoubtFlag,
    /// Do not ask git when each symbol last changed
    #[arg(long)]
    no_ages: bool,
    /// Draw a tree, or a Mermaid flowchart
    #[arg(long, default_value = "text")]
    format: BlastFormat,
}

#[derive(Debug, Clone, Copy, ValueEnum)]
enum BlastFormat {
    Text,
    Mermaid,
}

pub fn run(args: BlastArgs, engine: Engine, output: Output) -> Result<Exit> {
    let request = BlastRequest {
        target: args.target,
        depth: args.depth,
        direction: Some(args.direction),
        limit: args.limit,
        hide_tests: args.hide_tests,
        hide_likely: args.hide_likely,
        show_generated: args.show_generated,
        skip_ages: args.no_ages,
    };
    match args.format {
        BlastFormat::Text => {
            let blast = engine.ask(Workspace::blast, request)?;
            output.print(&blast, |page, blast| draw(page, blast, args.direction, args.doubt))
        }
        BlastFormat::Mermaid => {
            let blast = engine.for_others(|workspace| workspace.blast(request))?;
            output.print(&blast, |page, blast| page.document(&mermaid::blast(blast)))
        }
    }
}

fn draw(page: &mut Page, blast: &Blast, asked: Direction, flag: DoubtFlag) {
    draw_root(page, &blast.root);

    let mut side = |direction, title, nodes: &[GraphNode], total| {
        if asked == direction || asked == Direction::Both {
            page.heading(wording::heading(title, nodes.len(), total));
            let mut forest = Forest::new(nodes, direction, Some(&blast.root));
            forest.draw_children(page, &blast.root.target, "");
            forest.draw_rest(page, "");
        }
    };
    side(Direction::Dependents, "Dependents", &blast.dependents, blast.total_dependents);
    side(Direction::Dependencies, "Dependencies", &blast.dependencies, blast.total_dependencies);

    page.gap();
    doubt::draw(page, &blast.doubt, flag);
    if blast.collapsed > 0 {
        page.hint(wording::collapsed(blast.collapsed));
    }
    if blast.truncated {
        page.hint(format_args!("Only the nearest symbols are listed. {LIST_ALL}"));
    }
}

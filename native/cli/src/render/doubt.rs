//! What an answer could not see, in the engine's words.

use clap::Args;
use shadowgraph_engine::api::{BlindSpot, Doubt};

use super::field;
use super::page::{Line, Page};
use super::style::{DOUBT, FAINT, STRONG};
use super::wording::LIST_ALL;

#[derive(Debug, Clone, Copy, Args)]
pub struct DoubtFlag {
    /// List the places that the graph could not see into, instead of counting them
    #[arg(long)]
    pub show_doubt: bool,
}

pub fn draw(page: &mut Page, doubts: &[Doubt], flag: DoubtFlag) {
    for doubt in doubts {
        page.say(DOUBT, &doubt.summary);
        if flag.show_doubt {
            page.table(2, doubt.places.iter().map(row));
        }
    }
    if !flag.show_doubt && !doubts.is_empty() {
        page.hint("Pass `--show-doubt` to list those places.");
    } else if doubts.iter().any(|doubt| doubt.places.len() < doubt.total as usize) {
        page.hint(format_args!("Only the first places are listed. {LIST_ALL}"));
    }
}

fn row(place: &BlindSpot) -> [Line; 3] {
    [
        field::location(&place.file, place.line),
        Line::new(STRONG, place.name.as_deref().unwrap_or_default()),
        Line::new(FAINT, &place.reason),
    ]
}

//! Arguments that put checks on a note, and those of the gate.

use clap::{Args, Subcommand, ValueEnum};
use shadowgraph_engine::api::{CheckKind, CheckRequest, NewCheck, Severity};

use super::word::word;

#[derive(Debug, Args)]
#[command(next_help_heading = "Checks")]
pub struct CheckOptions {
    #[command(flatten)]
    rules: Rules,
    /// Check these files instead of the note's anchors; repeatable
    #[arg(long, value_name = "GLOB", requires = "Rules")]
    scope: Vec<String>,
    /// Leave these files out; repeatable
    #[arg(long, value_name = "GLOB", requires = "Rules")]
    except: Vec<String>,
    /// Ignore calls that are made through other functions
    #[arg(long, requires = "Rules")]
    direct: bool,
    /// What the checks show, in a sentence
    #[arg(long, value_name = "TEXT", requires = "Rules")]
    check_summary: Option<String>,
}

#[derive(Debug, Args)]
struct Rules {
    /// This file or folder exists
    #[arg(long, value_name = "PATH")]
    file_exists: Vec<String>,
    /// A symbol of this name exists
    #[arg(long, value_name = "NAME")]
    symbol_exists: Vec<String>,
    /// The code matches this
    #[arg(long, value_name = "REGEX")]
    grep: Vec<String>,
    /// The code nowhere matches this
    #[arg(long, value_name = "REGEX")]
    grep_absent: Vec<String>,
    /// The code calls this function
    #[arg(long, value_name = "NAME")]
    must_call: Vec<String>,
    /// The code never calls this function, of the project or of a library
    #[arg(long, value_name = "NAME")]
    never_calls: Vec<String>,
    /// Only these files or symbols call the code; repeat it to allow more
    #[arg(long, value_name = "GLOB")]
    only_called_by: Vec<String>,
    /// The code never imports these files or modules
    #[arg(long, value_name = "GLOB")]
    never_imports: Vec<String>,
}

#[derive(Debug, Args)]
pub struct CheckArgs {
    /// The least severity that fails; critical by default
    #[arg(long, value_name = "SEVERITY", value_parser = word::<Severity>())]
    fail_on: Option<Severity>,
    /// Fail only for what has happened since HEAD left this revision
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Let the branch remove or change critical constraints
    #[arg(long, requires = "base")]
    allow_constraint_changes: bool,
    /// How to print the result
    #[arg(long, value_enum, default_value_t)]
    pub format: CheckFormat,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum CheckFormat {
    #[default]
    Text,
    Json,
    Sarif,
    Github,
}

#[derive(Debug, Subcommand)]
pub enum ProposalsCommand {
    /// List them, with the reason why each is pending
    List,
    /// Run their checks again and promote those that hold; exit with 1 if any stays pending
    Retry {
        /// Which ones; all by default
        #[arg(value_name = "ID")]
        ids: Vec<String>,
    },
    /// Delete them
    Drop {
        /// Which ones
        #[arg(value_name = "ID", required = true)]
        ids: Vec<String>,
    },
}

impl From<CheckOptions> for Vec<NewCheck> {
    fn from(CheckOptions { rules, scope, except, direct, check_summary }: CheckOptions) -> Self {
        // Two such checks could only both hold if nothing called the code.
        let callers = match rules.only_called_by.len() {
            0 | 1 => rules.only_called_by,
            _ => vec![format!("{{{}}}", rules.only_called_by.join(","))],
        };
        let asked = [
            (CheckKind::FileExists, rules.file_exists),
            (CheckKind::SymbolExists, rules.symbol_exists),
            (CheckKind::Grep, rules.grep),
            (CheckKind::GrepAbsent, rules.grep_absent),
            (CheckKind::MustCall, rules.must_call),
            (CheckKind::NeverCalls, rules.never_calls),
            (CheckKind::OnlyCalledBy, callers),
            (CheckKind::NeverImports, rules.never_imports),
        ];
        let shared =
            NewCheck { scope, except, direct, summary: check_summary, ..NewCheck::default() };
        let each = asked
            .into_iter()
            .flat_map(|(kind, values)| values.into_iter().map(move |it| (kind, it)));
        each.map(|(kind, value)| NewCheck { kind, value, ..shared.clone() }).collect()
    }
}

impl From<CheckArgs> for CheckRequest {
    fn from(CheckArgs { fail_on, base, allow_constraint_changes, .. }: CheckArgs) -> Self {
        Self { fail_on, base, allow_constraint_changes }
    }
}

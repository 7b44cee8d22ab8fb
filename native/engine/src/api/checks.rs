//! Checks on notes, and the gate that enforces constraints.

use super::{Note, Severity, requests, results, words};

requests! {
    pub struct NewCheck {
        pub kind: CheckKind,
        /// The path, name, regular expression or glob that the kind takes.
        pub value: String,
        /// Globs of the files to look at, instead of the note's anchors.
        #[serde(default)]
        pub scope: Vec<String>,
        /// Globs of files to leave out.
        #[serde(default)]
        pub except: Vec<String>,
        /// Ignore what is called, used or imported only through other code.
        #[serde(default)]
        pub direct: bool,
        /// The check must hold for each of these in its scope. `except` then takes their names too.
        pub for_each: Option<Each>,
        /// Globs for the names of those, or for the paths of routes.
        #[serde(default)]
        pub matching: Vec<String>,
        /// What the check shows, in a sentence. By default it describes itself.
        pub summary: Option<String>,
    }

    pub struct CheckRequest {
        /// The least severity that fails. `critical` by default.
        pub fail_on: Option<Severity>,
        /// Fail only for what has happened since HEAD left this revision.
        pub base: Option<String>,
        /// With `base`: let the branch remove or change critical constraints.
        #[serde(default)]
        pub allow_constraint_changes: bool,
        /// Fail for any shared note that is stale or orphaned, unless it was so at `base`.
        #[serde(default)]
        pub fail_on_stale: bool,
    }

    pub struct AcceptBlindSpotsRequest {
        /// The note's id, or the start of it.
        pub id: String,
        /// Each is `FILE` or `FILE:LINE`. With none, all its blind spots are accepted.
        #[serde(default)]
        pub places: Vec<String>,
    }
}

results! {
    pub struct Check {
        /// Null for a kind that only a later version knows.
        pub kind: Option<CheckKind>,
        pub value: String,
        pub scope: Vec<String>,
        pub except: Vec<String>,
        pub direct: bool,
        pub for_each: Option<Each>,
        pub matching: Vec<String>,
        pub summary: String,
        pub status: CheckStatus,
        /// Null if it cannot be evaluated. A check that holds has still drifted if it finds less
        /// than its baseline did.
        pub holds: Option<bool>,
        /// What differs from the baseline, or why it cannot be evaluated.
        pub reason: Option<String>,
        /// Where it fails: the first 50 places.
        pub offences: Vec<Offence>,
        /// Where it may fail, though that cannot be told: the first 50 places.
        pub blind_spots: Vec<Offence>,
        /// Null for a check that was written by hand, until its note is confirmed.
        pub baseline: Option<Baseline>,
        /// Null if it has not run, which only happens while the first index is built.
        pub ran_at: Option<String>,
    }

    /// What a check found when a write command last recorded it.
    pub struct Baseline {
        pub at: Option<String>,
        /// Matches or calls.
        pub found: u32,
        /// The first few files that they were in.
        pub files: Vec<String>,
    }

    pub struct Offence {
        /// If there is no code to point at, the note's own file.
        pub file: String,
        pub line: u32,
        pub symbol: Option<String>,
        pub message: String,
        /// For a call or an import through other code: each one on the way, from the offending line on.
        pub path: Vec<CallStep>,
    }

    pub struct CallStep {
        /// What is called. In a path of over 50 calls, the last step but one has `… N calls`.
        pub name: String,
        /// Where the call stands.
        pub file: String,
        pub line: u32,
    }

    pub struct Accepted {
        pub note: Note,
        pub blind_spots: Vec<Offence>,
    }

    pub struct Verdict {
        pub status: GateStatus,
        /// Failures first, then by severity and place.
        pub violations: Vec<Violation>,
        /// The shared notes of any kind that the branch made stale or orphaned, one for each anchor.
        /// Only a pull request and `fail_on_stale` look for them.
        pub unsettled: Vec<Violation>,
        /// The active, shared constraints that were checked.
        pub constraints: u32,
        /// The commit that the working tree was compared with.
        pub base: Option<String>,
        /// The workspace's folder in its git checkout; empty at the top.
        pub prefix: String,
    }

    pub struct Violation {
        pub kind: ViolationKind,
        /// The note's id.
        pub id: String,
        /// Null if the note is unreadable or was removed.
        pub note: Option<Note>,
        /// The note's text; empty if it is unreadable.
        pub text: String,
        /// A note that is unreadable or conflicted counts as critical, and any other note that is no
        /// constraint as low.
        pub severity: Severity,
        pub effect: Effect,
        /// Whether the base has it too.
        pub inherited: bool,
        /// The summary of the check, if it is about one.
        pub check: Option<String>,
        #[serde(flatten)]
        pub offence: Offence,
        /// The next step.
        pub hint: String,
    }
}

words! {
    #[derive(Default)]
    pub enum CheckKind {
        FileExists,
        SymbolExists,
        #[default]
        Grep,
        GrepAbsent,
        MustCall,
        NeverCalls,
        OnlyCalledBy,
        NeverImports,
        MustUse,
        NoCycles,
        Layers,
    }

    pub enum Each {
        Function,
        Class,
        Route,
        #[strum(to_string = "entry-point", serialize = "entry_point")]
        EntryPoint,
    }

    /// `unknown`: it cannot be evaluated.
    pub enum CheckStatus { Ok, Drifted, Unknown }

    pub enum GateStatus { Pass, Warn, Fail }

    /// From best to worst.
    pub enum Effect { Inform, Warn, Fail }

    pub enum ViolationKind {
        /// A check does not hold.
        CheckFailed,
        /// The code has changed under a constraint without checks, or with `fail_on_stale` any note.
        Stale,
        /// The same, where the code is gone.
        Orphaned,
        CannotEvaluate,
        Unreadable,
        Conflicted,
        /// The branch removed, changed or hid from a critical constraint.
        ConstraintChanged,
    }
}

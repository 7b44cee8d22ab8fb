//! How a file is known to be in a language, if its name does not say so.

use crate::paths::file_name;

#[derive(Clone, Copy)]
pub struct Signs {
    /// The programs that a first line such as `#!/usr/bin/env python3` may name, without versions.
    pub interpreters: &'static [&'static str],
    /// Those that files of other kinds have too.
    pub shared_extensions: &'static [&'static str],
    /// With such an extension: text that only this language has near the start of a file.
    pub opening: Option<&'static str>,
}

impl Signs {
    pub const NONE: Self = Self::run_by(&[]);

    pub const fn run_by(interpreters: &'static [&'static str]) -> Self {
        Self { interpreters, shared_extensions: &[], opening: None }
    }

    /// Whether the start of this file is worth a look.
    pub(crate) fn may_be_in(&self, path: &str) -> bool {
        let is_script = matches!(extension(path), None | Some("cgi" | "fcgi"));
        is_script && !self.interpreters.is_empty() || self.shares_extension(path)
    }

    pub(crate) fn are_in(&self, path: &str, start: &str) -> bool {
        let command = start.strip_prefix("#!").and_then(|rest| rest.lines().next());
        let mut programs = command.unwrap_or_default().split_whitespace().map(|word| {
            file_name(word).trim_end_matches(|each: char| each.is_ascii_digit() || each == '.')
        });
        programs.any(|program| self.interpreters.contains(&program))
            || self.shares_extension(path) && self.opening.is_some_and(|it| start.contains(it))
    }

    fn shares_extension(&self, path: &str) -> bool {
        let is_own =
            |own: &str| self.shared_extensions.iter().any(|it| it.eq_ignore_ascii_case(own));
        extension(path).is_some_and(is_own)
    }
}

fn extension(path: &str) -> Option<&str> {
    file_name(path).rsplit_once('.').map(|(_, extension)| extension)
}

//! What the fuzzers run. Each function takes any bytes, and panics only on a fault of the product.
//!
//! `run.sh` fuzzes. An input that finds a fault is kept in `findings/`, which the tests replay.

mod code;
mod readers;
mod scratch;
mod texts;

pub use code::{extraction, parts, project, rewriting};
pub use readers::readers;
pub use texts::{draft, import, note, pasted, target};

/// A fuzzer under cargo-fuzz. Otherwise a program that runs the files that it is given.
#[macro_export]
macro_rules! program {
    ($check:ident) => {
        #[cfg(fuzzing)]
        libfuzzer_sys::fuzz_target!(|bytes: &[u8]| $crate::$check(bytes));

        #[cfg(not(fuzzing))]
        fn main() -> std::io::Result<()> {
            let mut files = std::env::args_os().skip(1);
            files.try_for_each(|file| std::fs::read(file).map(|bytes| $crate::$check(&bytes)))
        }
    };
}

pub fn named(fuzzer: &str) -> Option<fn(&[u8])> {
    Some(match fuzzer {
        "note" => note,
        "target" => target,
        "extraction" => extraction,
        "parts" => parts,
        "rewriting" => rewriting,
        "project" => project,
        "readers" => readers,
        "pasted" => pasted,
        "draft" => draft,
        "import" => import,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    #[test]
    fn no_finding_comes_back() {
        let mut replayed = 0;
        for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("findings").read_dir().unwrap() {
            let path = entry.unwrap().path();
            println!("{}", path.display());
            let check = super::named(path.extension().unwrap().to_str().unwrap());
            check.expect("it is named after a fuzzer")(&std::fs::read(path).unwrap());
            replayed += 1;
        }
        assert!(replayed > 0);
    }
}

//! Names this build by the source that decides what the cache holds, so that no version reads a
//! cache that another one filled, and nobody has to remember to raise a number.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

pub const SOURCES: &[&str] = &[
    "../syntax/src",
    "../resolve/src",
    "../languages",
    "../graph/src",
    "../notes/src",
    "src",
    // A new version of a grammar parses differently.
    "../../Cargo.lock",
];

pub fn main() -> io::Result<()> {
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
    }
    println!("cargo::rustc-env=SHADOWGRAPH_BUILD={}", name(Path::new("."))?);
    Ok(())
}

/// `engine` is this crate's folder.
pub fn name(engine: &Path) -> io::Result<String> {
    let mut hasher = DefaultHasher::new();
    for source in SOURCES {
        hash_tree(&engine.join(source), &mut hasher)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    if path.is_file() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let mut children =
        fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    children.sort();
    children
        .iter()
        .filter(|child| !child.ends_with("tests"))
        .try_for_each(|child| hash_tree(child, hasher))
}

//! The benchmark's floor: reads and parses files with stock tree-sitter on all cores, and no more.
//!
//! It takes one path a line on stdin, and prints how many seconds that took.

use std::error::Error;
use std::time::Instant;
use std::{fs, io};

use rayon::prelude::*;
use shadowgraph_languages::Languages;
use tree_sitter::Parser;

type Failure = Box<dyn Error + Send + Sync>;

fn main() -> Result<(), Failure> {
    let paths: Vec<String> = io::stdin().lines().collect::<Result<_, _>>()?;
    let languages = Languages::default();
    let start = Instant::now();
    paths.par_iter().with_max_len(4).try_for_each_init(Parser::new, |parser, path| {
        let language = languages.for_path(path).ok_or("a file is in no known language")?;
        parser.set_language(&(language.definition.grammar)())?;
        parser.parse(fs::read(path)?, None).ok_or("a file was not parsed")?;
        Ok::<_, Failure>(())
    })?;
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}

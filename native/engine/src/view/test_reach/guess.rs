//! Why a test may reach code to which no edges lead, in words.

use shadowgraph_graph::SymbolId;

use crate::Result;
use crate::view::View;

#[derive(Clone, Copy)]
pub enum Guess {
    /// A use, in the caller at that line, of something that has the symbol's name.
    Namesake {
        caller: SymbolId,
        line: u32,
        symbol: SymbolId,
    },
    /// A method that is run without being named.
    Unnamed(SymbolId),
    StrayRequest {
        caller: SymbolId,
        line: u32,
    },
    /// A variable that other code may have filled when the program started.
    Filled {
        variable: SymbolId,
        by: SymbolId,
    },
    /// Code that runs when its file is loaded.
    Loaded(SymbolId),
    /// A class, a method of which runs.
    Instance(SymbolId),
    /// A class or suite that holds the test, or the top level of its file.
    Surrounding(SymbolId),
    /// A setting, or a function that is registered with a library. No code of the product uses it.
    Setting(SymbolId),
    /// A function that only a template names.
    Mentioned(SymbolId),
}

impl Guess {
    /// Follows "it".
    pub fn describe(self, view: &View) -> Result<String> {
        let name = |id: SymbolId| -> Result<String> {
            let table = view.table_of(id)?;
            Ok(match id.is_top_level() {
                true => format!("the top level of {}", table.path),
                false => table.symbols[id.index()].name.qualified.clone(),
            })
        };
        let file = |id: SymbolId| view.path_of(id.file());
        Ok(match self {
            Self::Namesake { caller, line, symbol } => {
                let table = view.table_of(symbol)?;
                let name = table.symbols[symbol.index()].name.simple();
                format!("reaches a use of {name} with no known target at {}:{line}", file(caller)?)
            }
            Self::Unnamed(id) => format!("may run {} without naming it", name(id)?),
            Self::StrayRequest { caller, line } => {
                format!("reaches a request with no known route at {}:{line}", file(caller)?)
            }
            Self::Filled { variable, by } => {
                format!("uses {}, which is set up by {}", name(variable)?, name(by)?)
            }
            Self::Loaded(id) => format!("loads {}", file(id)?),
            Self::Instance(class) => format!("runs a method of {}", name(class)?),
            Self::Surrounding(id) => format!("runs with {}", name(id)?),
            Self::Setting(id) => format!("makes a request, which may use {}", name(id)?),
            Self::Mentioned(id) => format!("makes a request, and a template names {}", name(id)?),
        })
    }
}

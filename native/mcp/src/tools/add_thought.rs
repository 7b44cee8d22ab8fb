use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shadowgraph_engine::Result;
use shadowgraph_engine::api::{AddRequest, NewNote};

use crate::arguments::target;
use crate::tool::{Call, Effect, Tool};

/// Record why code is as it is. Call it when your reason would not be obvious from the code.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AddThought {
    file_path: Option<String>,
    symbol_name: Option<String>,
    thought_text: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Reply {
    status: &'static str,
    thought_id: String,
    linked_to: String,
    created_at: String,
}

impl Tool for AddThought {
    const NAME: &str = "add_thought";
    const TITLE: &str = "Add a thought";
    const EFFECT: Effect = Effect::Adds;
    type Reply = Reply;

    fn run(self, call: &mut Call) -> Result<Reply> {
        let target = target(self.file_path.as_deref(), self.symbol_name.as_deref());
        let new = NewNote { target, text: self.thought_text, ..NewNote::default() };
        let note = call.workspace.add(AddRequest { notes: vec![new] })?.remove(0);
        Ok(Reply {
            status: "ok",
            thought_id: note.id,
            linked_to: crate::arguments::target(note.file.as_deref(), note.symbol.as_deref()),
            created_at: note.created.unwrap_or_default(),
        })
    }
}

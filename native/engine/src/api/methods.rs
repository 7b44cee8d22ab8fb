//! The table of methods, for front ends that speak JSON.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::*;
use crate::{Error, Result, Workspace};

macro_rules! methods {
    ($($name:ident($request:ty) -> $result:ty;)*) => {
        /// Calls the [`Workspace`] method of that name.
        pub fn dispatch(workspace: &mut Workspace, method: &str, params: &str) -> Result<Value> {
            match method {
                $(stringify!($name) => {
                    let request: $request = serde_json::from_str(params)
                        .map_err(|cause| Error::bad_request(method, cause))?;
                    let result: $result = workspace.$name(request)?;
                    Ok(json!(result))
                })*
                _ => Err(Error::bad_request(method, "there is no such method")),
            }
        }

        /// One JSON Schema that maps each method's name to its `params` and `result`.
        pub fn schema() -> Value {
            let mut requests = SchemaSettings::draft07().for_deserialize().into_generator();
            let mut results = SchemaSettings::draft07().for_serialize().into_generator();
            let mut methods = Map::new();
            $(methods.insert(stringify!($name).into(), object([
                ("params".into(), requests.subschema_for::<$request>().into()),
                ("result".into(), results.subschema_for::<$result>().into()),
            ]));)*
            let mut schema = object([
                ("methods".into(), object(methods)),
                ("progress".into(), results.subschema_for::<Progress>().into()),
                ("error".into(), results.subschema_for::<ErrorReport>().into()),
            ]);
            let mut definitions = requests.take_definitions(true);
            definitions.extend(results.take_definitions(true));
            schema["definitions"] = definitions.into();
            schema
        }
    };
}

methods! {
    init(NoParams) -> InitResult;
    index(IndexRequest) -> IndexSummary;
    status(NoParams) -> WorkspaceStatus;
    doctor(NoParams) -> Diagnosis;

    add(AddRequest) -> Vec<Note>;
    notes(NotesRequest) -> Vec<Note>;
    edit(EditRequest) -> Note;
    remove(NoteRequest) -> Note;
    confirm(ConfirmRequest) -> Vec<Note>;
    move_note(MoveRequest) -> Note;
    sync(SyncRequest) -> Vec<SyncedAnchor>;
    diff(DiffRequest) -> Diff;

    symbols(PathRequest) -> Vec<Symbol>;
    calls(PathRequest) -> Vec<Call>;
    definition(DefinitionRequest) -> Vec<SymbolMatch>;
    references(ReferencesRequest) -> References;
    implementations(TargetRequest) -> Vec<SymbolMatch>;
    find(FindRequest) -> Found;
    packages(PathRequest) -> Packages;
    blast(BlastRequest) -> Blast;
    ages(AgesRequest) -> Vec<SymbolAge>;
    impact(ImpactRequest) -> Impact;

    set_buffer(SetBufferRequest) -> ();
    annotations(FileRequest) -> FileAnnotations;
    symbol_at(PositionRequest) -> Option<LocatedSymbol>;
}

fn object(properties: impl IntoIterator<Item = (String, Value)>) -> Value {
    let properties: Map<String, Value> = properties.into_iter().collect();
    let required: Vec<&String> = properties.keys().collect();
    json!({
        "type": "object",
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    })
}

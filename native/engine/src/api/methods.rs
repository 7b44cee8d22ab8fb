//! The methods by name, for front ends that speak JSON.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{ErrorReport, Progress, TOPICS};
use crate::{Error, Result, Workspace};

pub(super) struct Method {
    pub name: &'static str,
    pub call: fn(&mut Workspace, &str) -> Result<Value>,
    /// The schemas of its request and its result, each from its own generator.
    pub describe: fn(&mut SchemaGenerator, &mut SchemaGenerator) -> [Value; 2],
}

/// Lists the [`Workspace`] methods of one topic.
macro_rules! methods {
    ($($name:ident($request:ty) -> $result:ty;)*) => {
        pub(super) const METHODS: &[super::methods::Method] = &[$(super::methods::Method {
            name: stringify!($name),
            call: |workspace, params| {
                let request: $request = serde_json::from_str(params)
                    .map_err(|cause| crate::Error::bad_request(stringify!($name), cause))?;
                let result: $result = workspace.$name(request)?;
                Ok(serde_json::json!(result))
            },
            describe: |requests, results| {
                [requests.subschema_for::<$request>().into(), results.subschema_for::<$result>().into()]
            },
        }),*];
    };
}

pub(super) use methods;

/// Calls the [`Workspace`] method of that name.
pub fn dispatch(workspace: &mut Workspace, method: &str, params: &str) -> Result<Value> {
    let found = all().find(|each| each.name == method);
    let found = found.ok_or_else(|| Error::bad_request(method, "there is no such method"))?;
    (found.call)(workspace, params)
}

/// One JSON Schema that maps each method's name to its `params` and `result`.
pub fn schema() -> Value {
    let mut requests = SchemaSettings::draft07().for_deserialize().into_generator();
    let mut results = SchemaSettings::draft07().for_serialize().into_generator();
    let methods = object(all().map(|method| {
        let [params, result] = (method.describe)(&mut requests, &mut results);
        (method.name, object([("params", params), ("result", result)]))
    }));
    let mut schema = object([
        ("methods", methods),
        ("progress", results.subschema_for::<Progress>().into()),
        ("error", results.subschema_for::<ErrorReport>().into()),
    ]);
    let mut definitions = requests.take_definitions(true);
    definitions.extend(results.take_definitions(true));
    schema["definitions"] = definitions.into();
    schema
}

fn all() -> impl Iterator<Item = &'static Method> {
    TOPICS.iter().copied().flatten()
}

fn object(properties: impl IntoIterator<Item = (&'static str, Value)>) -> Value {
    let properties: Map<String, Value> =
        properties.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    let required: Vec<&String> = properties.keys().collect();
    json!({
        "type": "object",
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    })
}

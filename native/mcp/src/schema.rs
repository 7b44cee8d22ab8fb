//! JSON Schemas that are small, and plain enough for every client: no references, and no unions.

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema};
use serde_json::{Map, Value};

pub fn of_arguments<T: JsonSchema>() -> Map<String, Value> {
    generate::<T>(SchemaSettings::draft2020_12().for_deserialize())
}

/// Without descriptions: replies explain themselves, and clients show models only the input.
pub fn of_reply<T: JsonSchema>() -> Map<String, Value> {
    let undescribed = RecursiveTransform(|schema: &mut Schema| drop(schema.remove("description")));
    generate::<T>(SchemaSettings::draft2020_12().for_serialize().with_transform(undescribed))
}

fn generate<T: JsonSchema>(settings: SchemaSettings) -> Map<String, Value> {
    let settings = settings.with_transform(RecursiveTransform(simplify)).with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    std::mem::take(schema.ensure_object())
}

/// A value that is absent is left out, so nothing is null.
fn simplify(schema: &mut Schema) {
    for noise in ["title", "format", "minimum", "default"] {
        schema.remove(noise);
    }
    if let Some(Value::Array(types)) = schema.get("type") {
        let only = types.iter().find(|each| *each != "null").cloned().unwrap_or_default();
        schema.insert("type".to_owned(), only);
    }
    if let Some(Value::Array(words)) = schema.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

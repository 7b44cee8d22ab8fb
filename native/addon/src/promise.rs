//! JavaScript promises that another thread settles.

use napi::bindgen_prelude::{JsObjectValue, Object};
use napi::{Env, JsDeferred, JsValue};
use serde_json::{Value, json};
use shadowgraph_engine::{Error, Result};

use crate::hints;

type Resolver = Box<dyn FnOnce(Env) -> napi::Result<Value> + Send>;

/// The sending half of a promise.
pub struct Settle(JsDeferred<Value, Resolver>);

pub fn promise(env: &Env) -> napi::Result<(Settle, Object<'_>)> {
    let (deferred, promise) = env.create_deferred()?;
    Ok((Settle(deferred), promise))
}

impl Settle {
    /// A failure becomes an `Error` that carries the fields of its report, and its `action`.
    pub fn with(self, outcome: Result<Value>) {
        self.0.resolve(Box::new(move |env| match outcome {
            Ok(value) => Ok(value),
            Err(failure) => Err(js_error(&env, &failure)?),
        }));
    }
}

fn js_error(env: &Env, failure: &Error) -> napi::Result<napi::Error> {
    let report = failure.report(hints::word);
    let mut error = env.create_error(napi::Error::from_reason(report.message))?;
    error.set_named_property("code", report.code.to_string())?;
    error.set_named_property("action", json!(failure.hint().action))?;
    error.set_named_property("hint", report.hint)?;
    error.set_named_property("candidates", report.candidates)?;
    if let Some(clash) = report.clash {
        error.set_named_property("clash", json!(clash))?;
    }
    Ok(error.to_unknown().into())
}

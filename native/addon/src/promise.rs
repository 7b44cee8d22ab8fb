//! JavaScript promises that another thread settles.

use napi::bindgen_prelude::{JsObjectValue, Object};
use napi::{Env, JsDeferred, JsValue};
use serde_json::{Value, json};
use shadowgraph_engine::{Result, api::ErrorReport};

type Resolver = Box<dyn FnOnce(Env) -> napi::Result<Value> + Send>;

/// The sending half of a promise.
pub struct Settle(JsDeferred<Value, Resolver>);

pub fn promise(env: &Env) -> napi::Result<(Settle, Object<'_>)> {
    let (deferred, promise) = env.create_deferred()?;
    Ok((Settle(deferred), promise))
}

impl Settle {
    /// A failure becomes an `Error` that carries the fields of its [`ErrorReport`].
    pub fn with(self, outcome: Result<Value>) {
        let outcome = outcome.map_err(|error| error.report());
        self.0.resolve(Box::new(move |env| match outcome {
            Ok(value) => Ok(value),
            Err(report) => Err(js_error(&env, report)?),
        }));
    }
}

fn js_error(env: &Env, report: ErrorReport) -> napi::Result<napi::Error> {
    let mut error = env.create_error(napi::Error::from_reason(report.message))?;
    error.set_named_property("code", report.code)?;
    error.set_named_property("hint", report.hint)?;
    error.set_named_property("candidates", report.candidates)?;
    if let Some(clash) = report.clash {
        error.set_named_property("clash", json!(clash))?;
    }
    Ok(error.to_unknown().into())
}

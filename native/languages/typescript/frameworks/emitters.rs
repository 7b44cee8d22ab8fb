//! Events with literal names: Node's emitters and their like, sockets, and queues of jobs.

use shadowgraph_syntax::wiring::{Channel, Code, Framework, Role, Shape, Wirer};

use crate::web::may_be_function;

pub static EMITTERS: Framework = Framework {
    name: "events",
    signs: &[
        "emit",
        ".on(",
        ".once(",
        "subscribe(",
        "publish(",
        "CustomEvent",
        "addEventListener",
        "bull",
        "cron",
    ],
    read,
};

const LISTENERS: [&str; 6] = ["on", "once", "$on", "addListener", "addEventListener", "subscribe"];
const SENDERS: [&str; 6] = ["emit", "emitAsync", "$emit", "publish", "trigger", "CustomEvent"];
/// Streams, sockets and elements send these, so the name says nothing about who does.
const EVERYDAY: [&str; 30] = [
    "abort",
    "blur",
    "cancel",
    "change",
    "click",
    "close",
    "connect",
    "connection",
    "data",
    "disconnect",
    "done",
    "drain",
    "end",
    "error",
    "exit",
    "finish",
    "focus",
    "input",
    "keydown",
    "keyup",
    "load",
    "message",
    "open",
    "ready",
    "request",
    "resize",
    "scroll",
    "select",
    "submit",
    "update",
];

fn read(wirer: &mut Wirer) {
    let has_jobs = wirer.mentions("bull") || wirer.mentions("cron");
    for call in wirer.all(Shape::Call) {
        let arguments = call.arguments();
        let handler = arguments.iter().skip(1).copied().find(|it| may_be_function(*it));
        if let Some(job) =
            handler.filter(|_| has_jobs && call.is_named(&["Worker", "schedule", "CronJob"]))
        {
            wirer.role(job.pointer().unwrap_or(job.declared()), Role::Job);
        }
        let is_name = |it: &&Code| match it.string() {
            Some(name) => !EVERYDAY.contains(&name.as_str()),
            None => it.is_reference(),
        };
        let Some(name) = arguments.first().filter(is_name) else { continue };
        if let Some(listener) = handler.filter(|_| call.is_named(&LISTENERS)) {
            wirer.listen(Channel::Name(name.template()), listener);
        } else if call.is_named(&SENDERS) {
            wirer.send(call, Channel::Name(name.template()));
        }
    }
}

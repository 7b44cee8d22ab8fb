//! The signals of Django and Blinker, and the events of SQLAlchemy.

use shadowgraph_syntax::wiring::{Channel, Code, Framework, Shape, Wirer};

pub static SIGNALS: Framework = Framework {
    name: "signals",
    signs: &["signal", "Signal", "django.dispatch", "blinker", "listens_for"],
    read,
};

/// A model sends these by itself.
const OF_MODELS: [&str; 7] =
    ["pre_save", "post_save", "pre_delete", "post_delete", "pre_init", "post_init", "m2m_changed"];
const SENDERS: [&str; 5] = ["send", "send_robust", "asend", "asend_robust", "send_async"];

fn read(wirer: &mut Wirer) {
    for call in [wirer.all(Shape::Decorator), wirer.all(Shape::Call)].concat() {
        let listener = call.decorated().or(call.argument(0)).unwrap_or(call);
        let signal = call.receiver().filter(|it| it.is_reference());
        let signals = match call.name() {
            "receiver" => call.given(0, "signal").map_or_else(Vec::new, Code::elements),
            "connect" | "connect_via" | "connected_to" => Vec::from_iter(signal),
            "listens_for" if let Some(model) = call.argument(0) => {
                wirer.listen(Channel::Class(model.spot()), listener);
                continue;
            }
            name if let Some(signal) = signal.filter(|_| SENDERS.contains(&name)) => {
                wirer.send(call, Channel::Object(signal.spot()));
                continue;
            }
            _ => continue,
        };
        for signal in signals.into_iter().filter(|_| listener != call && !listener.is_text()) {
            let model = call.given(1, "sender").filter(|_| signal.is_named(&OF_MODELS));
            let channel =
                model.map_or(Channel::Object(signal.spot()), |it| Channel::Class(it.spot()));
            wirer.listen(channel, listener);
        }
    }
}

//! All that the server waits for, in the order in which it came, less what no longer needs doing.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Builder;
use std::time::Instant;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::Value;
use shadowgraph_engine::Result;

use crate::client::send;
use crate::surveyor::Survey;

pub enum Event {
    Message(Message),
    /// The client sent something that is not a message.
    Garbled,
    Disconnected,
    /// These two begin with the root that they are about.
    Surveyed(PathBuf, Result<Survey>),
    Touched(PathBuf, PathBuf),
}

pub struct Inbox {
    pub sender: Sender<Event>,
    receiver: Receiver<Event>,
    waiting: VecDeque<Event>,
}

impl Inbox {
    /// Reads stdin on a thread of its own, so that a cancellation can overtake its request.
    pub fn open() -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        let events = sender.clone();
        Builder::new().name("reader".into()).spawn(move || {
            let mut stdin = io::stdin().lock();
            loop {
                let event = match Message::read(&mut stdin) {
                    Ok(Some(message)) => Event::Message(message),
                    Err(cause) if cause.kind() == ErrorKind::InvalidData => Event::Garbled,
                    _ => break,
                };
                let _ = events.send(event);
            }
            let _ = events.send(Event::Disconnected);
        })?;
        Ok(Self { sender, receiver, waiting: VecDeque::new() })
    }

    /// None if the deadline comes first.
    pub fn next(&mut self, deadline: Option<Instant>) -> Option<Event> {
        if self.waiting.is_empty() {
            let first = match deadline.map(|it| it.saturating_duration_since(Instant::now())) {
                Some(left) => self.receiver.recv_timeout(left).ok(),
                None => self.receiver.recv().ok(),
            };
            self.accept(first?);
        }
        while let Ok(event) = self.receiver.try_recv() {
            self.accept(event);
        }
        self.waiting.pop_front()
    }

    fn accept(&mut self, event: Event) {
        if let Event::Message(Message::Notification(Notification { method, params })) = &event {
            match method.as_str() {
                "$/cancelRequest" => return self.cancel(&params["id"]),
                "textDocument/didChange" => self.outdate(uri_in(params)),
                _ => {}
            }
        }
        self.waiting.push_back(event);
    }

    fn cancel(&mut self, id: &Value) {
        let id = serde_json::from_value::<RequestId>(id.clone()).ok();
        self.refuse(ErrorCode::RequestCanceled, "cancelled", |it| Some(&it.id) == id.as_ref());
    }

    /// The client asks for lenses again after an edit, and each edit brings the whole text.
    fn outdate(&mut self, uri: &Value) {
        self.refuse(ErrorCode::ContentModified, "the text has changed", |request| {
            request.method == "textDocument/codeLens" && uri_in(&request.params) == uri
        });
        self.waiting.pop_back_if(|last| {
            matches!(last, Event::Message(Message::Notification(Notification { method, params }))
                if method == "textDocument/didChange" && uri_in(params) == uri)
        });
    }

    fn refuse(&mut self, code: ErrorCode, reason: &str, is_meant: impl Fn(&Request) -> bool) {
        self.waiting.retain(|event| match event {
            Event::Message(Message::Request(request)) if is_meant(request) => {
                send(Response::new_err(request.id.clone(), code as i32, reason.to_owned()));
                false
            }
            _ => true,
        });
    }
}

fn uri_in(params: &Value) -> &Value {
    &params["textDocument"]["uri"]
}

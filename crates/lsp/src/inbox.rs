//! Reads the client's messages on a thread of its own, so that work can see when it is stale.

use std::io::{self, BufRead, Read};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::notification::{self as notice, Notification as _};
use rustc_hash::FxHashSet;

/// A message, or why the bytes were none.
pub type Incoming = Result<Message, (ErrorCode, String)>;

pub struct Inbox {
    messages: Receiver<Incoming>,
    pub waiting: Arc<Waiting>,
}

/// What is known of the messages that have come and have not been handled.
#[derive(Default)]
pub struct Waiting {
    edits: AtomicUsize,
    cancelled: Mutex<FxHashSet<RequestId>>,
}

impl Waiting {
    pub fn has_edit(&self) -> bool {
        self.edits.load(Ordering::Relaxed) > 0
    }

    pub fn is_cancelled(&self, request: &RequestId) -> bool {
        self.cancelled().contains(request)
    }

    fn cancelled(&self) -> MutexGuard<'_, FxHashSet<RequestId>> {
        self.cancelled.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note_arrival(&self, incoming: &Incoming) {
        self.edits.fetch_add(usize::from(is_edit(incoming)), Ordering::Relaxed);
        self.cancelled().extend(cancelled_request(incoming));
    }

    /// A cancellation comes after its request, which has been answered by now.
    fn note_departure(&self, incoming: &Incoming) {
        self.edits.fetch_sub(usize::from(is_edit(incoming)), Ordering::Relaxed);
        if let Some(request) = cancelled_request(incoming) {
            self.cancelled().remove(&request);
        }
    }
}

fn is_edit(incoming: &Incoming) -> bool {
    matches!(incoming, Ok(Message::Notification(it)) if it.method == notice::DidChangeTextDocument::METHOD)
}

fn cancelled_request(incoming: &Incoming) -> Option<RequestId> {
    match incoming {
        Ok(Message::Notification(it)) if it.method == notice::Cancel::METHOD => {
            serde_json::from_value(it.params.get("id")?.clone()).ok()
        }
        _ => None,
    }
}

impl Inbox {
    pub fn open(mut input: impl BufRead + Send + 'static) -> io::Result<Inbox> {
        let (sender, messages) = mpsc::sync_channel(256);
        let waiting = Arc::new(Waiting::default());
        let arrivals = waiting.clone();
        std::thread::Builder::new().spawn(move || {
            while let Ok(Some(body)) = read_body(&mut input) {
                let incoming = parse(&body);
                arrivals.note_arrival(&incoming);
                if sender.send(incoming).is_err() {
                    break;
                }
            }
        })?;
        Ok(Inbox { messages, waiting })
    }

    /// The next message, if one has come.
    pub fn poll(&self) -> Option<Incoming> {
        self.messages.try_recv().ok().map(|incoming| self.hand_over(incoming))
    }

    /// Waits for the next message. `None` when the client has gone.
    pub fn wait(&self) -> Option<Incoming> {
        self.messages.recv().ok().map(|incoming| self.hand_over(incoming))
    }

    fn hand_over(&self, incoming: Incoming) -> Incoming {
        self.waiting.note_departure(&incoming);
        incoming
    }
}

fn parse(body: &[u8]) -> Incoming {
    let value: serde_json::Value =
        serde_json::from_slice(body).map_err(|error| (ErrorCode::ParseError, error.to_string()))?;
    serde_json::from_value(value).map_err(|error| (ErrorCode::InvalidRequest, error.to_string()))
}

/// Unlike [`Message::read`], this finds the next message after one whose length was wrong, and
/// allocates only for bytes that have arrived.
fn read_body(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let (mut bytes, mut length) = (Vec::new(), None);
    while length.is_none() || bytes != b"\r\n" {
        bytes.clear();
        if input.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        let line = String::from_utf8_lossy(&bytes).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse::<u32>().ok();
        }
    }
    bytes.clear();
    input.take(length.unwrap_or(0).into()).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

#[test]
fn edits_and_cancellations_are_seen_ahead_of_their_turn() {
    let bodies = [
        r#"{"id": 7, "method": "textDocument/references"}"#,
        r#"{"method": "$/cancelRequest", "params": {"id": 7}}"#,
        r#"{"method": "textDocument/didChange"}"#,
    ];
    let (waiting, messages) = (Waiting::default(), bodies.map(|body| parse(body.as_bytes())));
    messages.iter().for_each(|message| waiting.note_arrival(message));
    let after_each = messages.each_ref().map(|message| {
        waiting.note_departure(message);
        (waiting.is_cancelled(&7.into()), waiting.has_edit())
    });
    assert_eq!(after_each, [(true, true), (false, true), (false, false)]);
}

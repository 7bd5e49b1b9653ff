//! The message loop.

use std::io::{self, BufRead, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use swizzle_compiler::Settings;

use crate::Outcome;
use crate::workspace::Workspace;

/// How a session ended. The protocol wants the exit status to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    ShutDown,
    Abrupt,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Starting,
    Running,
    ShutDown,
}

struct Server<W> {
    workspace: Workspace,
    output: W,
    phase: Phase,
    can_watch: bool,
}

type Failure = (ErrorCode, String);

/// Serves one client until it leaves. `settings` beat `swizzle.toml`.
pub fn serve(
    mut input: impl BufRead + Send + 'static,
    output: impl Write,
    settings: Settings,
) -> io::Result<Ending> {
    let (sender, messages) = mpsc::sync_channel(256);
    std::thread::Builder::new().spawn(move || {
        while let Some(message) = read_message(&mut input).transpose() {
            let is_broken =
                message.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::InvalidData);
            if is_broken || sender.send(message).is_err() {
                break;
            }
        }
    })?;
    let mut server = Server {
        workspace: Workspace::new(settings),
        output,
        phase: Phase::Starting,
        can_watch: false,
    };
    loop {
        // Edits that are already waiting are applied before any file is checked again.
        let message = match messages.try_recv() {
            Ok(message) => message,
            Err(_) if server.check_one()? => continue,
            Err(_) => {
                messages
                    .recv()
                    .unwrap_or(Ok(Notification::new(notice::Exit::METHOD.into(), ()).into()))
            }
        };
        match message {
            Ok(Message::Notification(notification))
                if notification.method == notice::Exit::METHOD =>
            {
                break;
            }
            Ok(Message::Notification(notification)) => server.notification(notification)?,
            Ok(Message::Request(request)) => server.request(request)?,
            Ok(Message::Response(_)) => {}
            Err(error) => server.log(&error.to_string())?,
        }
    }
    Ok(if server.phase == Phase::ShutDown { Ending::ShutDown } else { Ending::Abrupt })
}

/// Unlike [`Message::read`], this finds the next message after one whose length was wrong, and
/// allocates only for bytes that have arrived.
fn read_message(input: &mut impl BufRead) -> io::Result<Option<Message>> {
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
    serde_json::from_slice(&bytes)
        .map(Some)
        .map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

/// Turns a panic into a failure, so that one document can't take the server down.
fn guarded<T>(work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or(Err((ErrorCode::InternalError, "Swizzle has a bug here".into())))
}

fn read<P: DeserializeOwned>(params: Value) -> Result<P, Failure> {
    serde_json::from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
}

fn answer<P: DeserializeOwned, R: serde::Serialize>(
    params: Value,
    handler: impl FnOnce(P) -> Outcome<R>,
) -> Result<Value, Failure> {
    handler(read(params)?)
        .map(|result| json!(result))
        .map_err(|why| (ErrorCode::RequestFailed, why))
}

impl<W: Write> Server<W> {
    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    fn log(&mut self, text: &str) -> io::Result<()> {
        let message: String = text.chars().take(400).collect();
        self.send(Notification::new(
            notice::LogMessage::METHOD.into(),
            json!({"type": 1, "message": message}),
        ))
    }

    /// Publishes the diagnostics of a document that needs it, if there is one.
    fn check_one(&mut self) -> io::Result<bool> {
        let Some(path) = self.workspace.stale.pop() else { return Ok(false) };
        match guarded(|| Ok(self.workspace.diagnose(&path))) {
            Ok(params) => {
                self.send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params))?
            }
            Err((_, why)) => self.log(&format!("{}: {why}", path.display()))?,
        }
        Ok(true)
    }

    fn request(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        // A client that never pauses still hears of every document before its next answer.
        while self.check_one()? {}
        let result = guarded(|| match (self.phase, &*method) {
            (Phase::Starting, ask::Initialize::METHOD) => Ok(self.initialize(&params)),
            (Phase::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::Running, ask::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => self.feature(&method, params),
            (Phase::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, "the server is shut down".into()))
            }
        });
        self.send(match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn feature(&mut self, method: &str, params: Value) -> Result<Value, Failure> {
        let workspace = &mut self.workspace;
        match method {
            ask::HoverRequest::METHOD => answer(params, |p| workspace.hover(p)),
            ask::Completion::METHOD => answer(params, |p| workspace.completion(p)),
            ask::SignatureHelpRequest::METHOD => answer(params, |p| workspace.signature_help(p)),
            ask::GotoDefinition::METHOD => answer(params, |p| workspace.definition(p)),
            ask::References::METHOD => answer(params, |p| workspace.references(p)),
            ask::PrepareRenameRequest::METHOD => answer(params, |p| workspace.prepare_rename(p)),
            ask::Rename::METHOD => answer(params, |p| workspace.rename(p)),
            ask::DocumentSymbolRequest::METHOD => answer(params, |p| workspace.symbols(p)),
            ask::CodeActionRequest::METHOD => answer(params, |p| workspace.code_actions(p)),
            ask::InlayHintRequest::METHOD => answer(params, |p| workspace.inlay_hints(p)),
            _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not supported"))),
        }
    }

    fn initialize(&mut self, params: &Value) -> Value {
        let folders = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"]);
        let uris = folders.chain([&params["rootUri"]]).filter_map(Value::as_str);
        self.workspace.folders = uris.filter_map(crate::places::file_path).collect();
        self.workspace.folders.dedup();
        self.can_watch = params["capabilities"]["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
            == true;
        self.phase = Phase::Running;
        json!({
            "serverInfo": {"name": "swizzle", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": {"openClose": true, "change": 2, "save": true},
                "hoverProvider": true,
                "completionProvider": {"triggerCharacters": ["."]},
                "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
                "definitionProvider": true,
                "referencesProvider": true,
                "renameProvider": {"prepareProvider": true},
                "documentSymbolProvider": true,
                "codeActionProvider": {"codeActionKinds": ["quickfix"]},
                "inlayHintProvider": true,
            },
        })
    }

    fn notification(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let workspace = &mut self.workspace;
        let result = guarded(|| {
            match &*method {
                _ if self.phase != Phase::Running => {}
                notice::DidOpenTextDocument::METHOD => workspace.open(read(params)?),
                notice::DidChangeTextDocument::METHOD => workspace.change(read(params)?),
                notice::DidCloseTextDocument::METHOD => return Ok(workspace.close(read(params)?)),
                notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {
                    workspace.refresh()
                }
                _ => {}
            }
            Ok(None)
        });
        match result {
            Ok(Some(cleared)) => {
                self.send(Notification::new(notice::PublishDiagnostics::METHOD.into(), cleared))
            }
            Ok(None) if method == notice::Initialized::METHOD && self.can_watch => {
                self.watch_files()
            }
            Ok(None) => Ok(()),
            Err((_, why)) => self.log(&format!("{method}: {why}")),
        }
    }

    /// Asks to hear when something that open files may read changes on the disk.
    fn watch_files(&mut self) -> io::Result<()> {
        let patterns = [
            "**/swizzle.toml",
            "**/package.json",
            "**/dreamshader-builtin-catalog.json",
            "**/*.{glsl,glslh,h,inc,vert,frag,comp,dsh,dss}",
        ];
        let options = json!({"watchers": patterns.map(|pattern| json!({"globPattern": pattern}))});
        let registration = json!({"id": "files", "method": notice::DidChangeWatchedFiles::METHOD, "registerOptions": options});
        self.send(Request::new(
            0.into(),
            ask::RegisterCapability::METHOD.into(),
            json!({"registrations": [registration]}),
        ))
    }
}

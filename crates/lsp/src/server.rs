//! The message loop.

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notice, Notification as _};
use lsp_types::request::{self as ask, Request as _};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use swizzle_compiler::Settings;

use crate::inbox::{Inbox, Waiting};
use crate::uris::{self, Spellings};
use crate::workspace::Workspace;
use crate::{IsCancelled, Outcome};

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
    waiting: Arc<Waiting>,
    spellings: Spellings,
}

type Failure = (ErrorCode, String);

/// Serves one client until it leaves. `settings` beat `swizzle.toml`.
pub fn serve(
    input: impl BufRead + Send + 'static,
    output: impl Write,
    settings: Settings,
) -> io::Result<Ending> {
    let inbox = Inbox::open(input)?;
    let mut server = Server {
        workspace: Workspace::new(settings),
        output,
        phase: Phase::Starting,
        can_watch: false,
        waiting: inbox.waiting.clone(),
        spellings: Spellings::default(),
    };
    loop {
        // Edits that are already waiting are applied before any file is checked again.
        let incoming = match inbox.poll() {
            Some(incoming) => incoming,
            None if server.check_one()? => continue,
            None => match inbox.wait() {
                Some(incoming) => incoming,
                None => break,
            },
        };
        match incoming {
            Ok(Message::Notification(it)) if it.method == notice::Exit::METHOD => break,
            Ok(Message::Notification(notification)) => server.notification(notification)?,
            Ok(Message::Request(request)) => server.request(request)?,
            Ok(Message::Response(_)) => {}
            Err(failure) => server.refuse_unreadable(failure)?,
        }
    }
    Ok(if server.phase == Phase::ShutDown { Ending::ShutDown } else { Ending::Abrupt })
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
        let mut message = message.into();
        match &mut message {
            Message::Notification(Notification { params: value, .. })
            | Message::Response(Response { response_result: Ok(value), .. }) => {
                self.spellings.restore(value)
            }
            _ => {}
        }
        message.write(&mut self.output)
    }

    /// Answers bytes that are no message. They have no id, which the library's responses need.
    fn refuse_unreadable(&mut self, (code, message): Failure) -> io::Result<()> {
        let error = json!({"code": code as i32, "message": message});
        let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.output.flush()
    }

    fn log(&mut self, text: &str) -> io::Result<()> {
        let message: String = text.chars().take(400).collect();
        self.send(Notification::new(
            notice::LogMessage::METHOD.into(),
            json!({"type": 1, "message": message}),
        ))
    }

    /// Publishes the diagnostics of a document that needs it, and returns whether there was one.
    /// An edit that comes meanwhile cuts a long check short, and leaves the document stale.
    fn check_one(&mut self) -> io::Result<bool> {
        let Some(path) = self.workspace.stale.pop() else { return Ok(false) };
        let waiting = &self.waiting;
        match guarded(|| Ok(self.workspace.diagnose(&path, &|| waiting.has_edit()))) {
            Ok(Some(params)) => {
                self.send(Notification::new(notice::PublishDiagnostics::METHOD.into(), params))?
            }
            Ok(None) => {
                self.workspace.stale.push(path);
                return Ok(false);
            }
            Err((_, why)) => self.log(&format!("{}: {why}", path.display()))?,
        }
        Ok(true)
    }

    fn request(&mut self, Request { id, method, mut params }: Request) -> io::Result<()> {
        // A client that never pauses still hears of every document before its next answer.
        while self.check_one()? {}
        self.spellings.escape(&mut params);
        let waiting = self.waiting.clone();
        let is_cancelled = || waiting.is_cancelled(&id);
        let result = guarded(|| match (self.phase, &*method) {
            (Phase::Starting, ask::Initialize::METHOD) => Ok(self.initialize(&params)),
            (Phase::Starting, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` comes first".into()))
            }
            (Phase::Running, ask::Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => {
                let result =
                    (!is_cancelled()).then(|| self.feature(&method, params, &is_cancelled));
                match result {
                    Some(result) if !is_cancelled() => result,
                    _ => Err((ErrorCode::RequestCanceled, "the request was cancelled".into())),
                }
            }
            (Phase::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, "the server is shut down".into()))
            }
        });
        self.send(match result {
            Ok(value) => Response { id, response_result: Ok(value) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        })
    }

    fn feature(
        &self,
        method: &str,
        params: Value,
        is_cancelled: IsCancelled,
    ) -> Result<Value, Failure> {
        let workspace = &self.workspace;
        match method {
            ask::HoverRequest::METHOD => answer(params, |p| workspace.hover(p)),
            ask::Completion::METHOD => answer(params, |p| workspace.completion(p)),
            ask::SignatureHelpRequest::METHOD => answer(params, |p| workspace.signature_help(p)),
            ask::GotoDefinition::METHOD => answer(params, |p| workspace.definition(p)),
            ask::References::METHOD => answer(params, |p| workspace.references(p, is_cancelled)),
            ask::PrepareRenameRequest::METHOD => answer(params, |p| workspace.prepare_rename(p)),
            ask::Rename::METHOD => answer(params, |p| workspace.rename(p, is_cancelled)),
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
        self.workspace.folders = uris.filter_map(uris::file_path).collect();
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

    fn notification(
        &mut self,
        Notification { method, mut params }: Notification,
    ) -> io::Result<()> {
        self.spellings.escape(&mut params);
        let workspace = &mut self.workspace;
        let result = guarded(|| {
            match &*method {
                _ if self.phase != Phase::Running => {}
                notice::DidOpenTextDocument::METHOD => workspace.open(read(params)?),
                notice::DidChangeTextDocument::METHOD => workspace.change(read(params)?),
                notice::DidCloseTextDocument::METHOD => return Ok(workspace.close(read(params)?)),
                notice::DidSaveTextDocument::METHOD | notice::DidChangeWatchedFiles::METHOD => {
                    let changes = params["changes"].as_array().into_iter().flatten();
                    let files = changes.chain([&params["textDocument"]]);
                    let paths = files.filter_map(|file| uris::file_path(file["uri"].as_str()?));
                    workspace.look_for_changes_on_disk();
                    workspace.note_files_changed(&paths.collect::<Vec<_>>());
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
            "**/compile_commands.json",
            "**/package.json",
            "**/dreamshader-builtin-catalog.json",
            "**/tsconfig.json",
            "**/.gitignore",
            "**/*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,html,htm,vue,svelte,astro}",
            "**/*.{glsl,glslh,glsli,glslinc,h,hlsl,hlsli,fxh,inc,inl,dsm,dsf,dsh,dss}",
            "**/*.{vert,frag,comp,geom,tesc,tese,task,mesh,rgen,rint,rahit,rchit,rmiss,rcall}",
            "**/*.{vs,fs,gs,vsh,fsh,gsh,tcs,tes,vshader,fshader,glslv,glslf}",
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

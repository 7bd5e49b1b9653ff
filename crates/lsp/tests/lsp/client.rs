//! An editor, with a folder of its own. `‸` in a text is the cursor.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufRead, BufReader, PipeWriter, Write};
use std::sync::mpsc::{Receiver, channel};
use std::thread::{JoinHandle, spawn};
use std::time::Duration;

use lsp_server::{Message, Notification, Request, ResponseError};
use serde_json::{Value, json};
use swizzle_lsp::Ending;
use tempfile::TempDir;

pub struct Editor {
    folder: TempDir,
    input: PipeWriter,
    messages: Receiver<Message>,
    server: JoinHandle<Ending>,
    /// The text of each file, saved or not.
    texts: BTreeMap<String, String>,
    published: BTreeMap<String, Value>,
    /// What the server has sent unasked, since [`Editor::take_notices`].
    notices: Vec<Notification>,
    /// The document and position of the last cursor.
    cursor: Value,
}

pub fn position(before: &str) -> Value {
    let line = before.rsplit('\n').next().unwrap();
    json!({"line": before.matches('\n').count(), "character": line.encode_utf16().count()})
}

fn offset(text: &str, at: &Value) -> usize {
    (0..=text.len())
        .find(|&end| text.get(..end).is_some_and(|before| position(before) == *at))
        .unwrap()
}

/// An error without an id, which [`Message`] can't hold, becomes the notification `unreadable`.
fn read_message(answers: &mut impl BufRead) -> Option<Message> {
    let mut header = String::new();
    for _ in 0..2 {
        answers.read_line(&mut header).unwrap();
    }
    let mut body = vec![0; header.strip_prefix("Content-Length:")?.trim().parse().unwrap()];
    answers.read_exact(&mut body).unwrap();
    let value: Value = serde_json::from_slice(&body).unwrap();
    Some(match value.get("id") {
        Some(Value::Null) => Notification::new("unreadable".into(), &value["error"]).into(),
        _ => serde_json::from_value(value).unwrap(),
    })
}

pub fn strings(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|item| item[key].as_str().unwrap().into()).collect()
}

impl Editor {
    /// Starts a server on a folder with these saved files.
    pub fn with(files: &[(&str, &str)]) -> Editor {
        let ((requests, input), (answers, output)) =
            (std::io::pipe().unwrap(), std::io::pipe().unwrap());
        let server = spawn(|| {
            swizzle_lsp::serve(BufReader::new(requests), output, Default::default()).unwrap()
        });
        let (sender, messages) = channel();
        spawn(move || {
            let mut answers = BufReader::new(answers);
            std::iter::from_fn(|| read_message(&mut answers))
                .try_for_each(|message| sender.send(message).ok())
        });
        let (folder, (texts, published, notices)) = (TempDir::new().unwrap(), Default::default());
        let mut editor = Editor {
            folder,
            input,
            messages,
            server,
            texts,
            published,
            notices,
            cursor: Value::Null,
        };
        files.iter().for_each(|(name, text)| editor.save(name, text));
        editor
            .request("initialize", json!({"rootUri": editor.uri(""), "capabilities": {}}))
            .unwrap();
        editor
    }

    pub fn on(name: &str, text: &str) -> Editor {
        let mut editor = Editor::with(&[]);
        editor.open(name, text);
        editor
    }

    pub fn uri(&self, name: &str) -> String {
        let folder = self.folder.path().to_str().unwrap().replace('\\', "/");
        format!("file:///{}/{name}", folder.trim_start_matches('/'))
    }

    fn name<'a>(&self, uri: &'a str) -> &'a str {
        uri.strip_prefix(&self.uri("")).unwrap_or(uri)
    }

    pub fn save(&mut self, name: &str, text: &str) {
        let path = self.folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
        self.texts.insert(name.into(), text.into());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).unwrap();
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        Message::from(Notification::new(method.into(), params)).write(&mut self.input).unwrap();
    }

    pub fn request(&mut self, method: &str, params: Value) -> Result<Value, ResponseError> {
        Message::from(Request::new(1.into(), method.into(), params))
            .write(&mut self.input)
            .unwrap();
        loop {
            match self
                .messages
                .recv_timeout(Duration::from_secs(60))
                .expect("the server hangs or is gone")
            {
                Message::Response(response) => return response.response_result,
                Message::Notification(notice) => {
                    self.notices.push(notice.clone());
                    let params = notice.params;
                    match params["uri"].as_str() {
                        Some(uri) => drop(
                            self.published
                                .insert(self.name(uri).into(), params["diagnostics"].clone()),
                        ),
                        None => assert!(!params.to_string().contains("has a bug"), "{params}"),
                    }
                }
                Message::Request(_) => {}
            }
        }
    }

    pub fn open(&mut self, name: &str, marked: &str) -> &mut Editor {
        let (uri, text) = (self.uri(name), marked.replace('‸', ""));
        self.cursor = json!({"textDocument": {"uri": uri}, "position": position(marked.split('‸').next().unwrap())});
        self.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "languageId": "", "version": 1, "text": text}}),
        );
        self.texts.insert(name.into(), text);
        self
    }

    /// Types over the first `old` of an open document.
    pub fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.texts.get_mut(name).unwrap();
        let start = text.find(old).unwrap();
        let range =
            json!({"start": position(&text[..start]), "end": position(&text[..start + old.len()])});
        text.replace_range(start..start + old.len(), new);
        let document = json!({"uri": self.uri(name), "version": 2});
        self.notify(
            "textDocument/didChange",
            json!({"textDocument": document, "contentChanges": [{"range": range, "text": new}]}),
        );
    }

    /// Asks about the cursor, with what any of the requests needs besides.
    pub fn try_ask(&mut self, what: &str, new_name: &str) -> Result<Value, ResponseError> {
        let (mut params, at) = (self.cursor.clone(), &self.cursor["position"]);
        let start = if what == "inlayHint" { position("") } else { at.clone() };
        params["range"] = json!({"start": start, "end": at});
        params["context"] = json!({"includeDeclaration": true, "diagnostics": [], "triggerKind": 1, "isRetrigger": false});
        params["newName"] = new_name.into();
        self.request(&format!("textDocument/{what}"), params)
    }

    pub fn ask(&mut self, what: &str) -> Value {
        self.try_ask(what, "").unwrap()
    }

    pub fn hover(&mut self) -> String {
        self.ask("hover")["contents"]["value"].as_str().unwrap_or_default().into()
    }

    pub fn completions(&mut self) -> Vec<String> {
        strings(&self.ask("completion")["items"], "label")
    }

    pub fn offers(&mut self, wanted: &[&str], unwanted: &[&str]) {
        let offered = self.completions();
        for (names, is_wanted) in [(wanted, true), (unwanted, false)] {
            names.iter().for_each(|name| {
                assert_eq!(offered.iter().any(|own| own == name), is_wanted, "{name}")
            });
        }
    }

    fn covered(&self, name: &str, range: &Value) -> std::ops::Range<usize> {
        offset(&self.texts[name], &range["start"])..offset(&self.texts[name], &range["end"])
    }

    /// `file:line:text`, from line 1.
    pub fn place(&self, location: &Value) -> String {
        let (name, range) = (self.name(location["uri"].as_str().unwrap()), &location["range"]);
        format!(
            "{name}:{}:{}",
            range["start"]["line"].as_u64().unwrap() + 1,
            &self.texts[name][self.covered(name, range)]
        )
    }

    pub fn definition(&mut self) -> String {
        let location = self.ask("definition");
        self.place(&location)
    }

    pub fn references(&mut self) -> Vec<String> {
        self.ask("references")
            .as_array()
            .unwrap()
            .iter()
            .map(|location| self.place(location))
            .collect()
    }

    /// The latest diagnostics of a document. Any answer comes after those that are due.
    pub fn diagnostics(&mut self, name: &str) -> Value {
        self.request("anything", Value::Null).unwrap_err();
        self.published[name].clone()
    }

    /// The parameters of the notifications of one method that have come, or are due, since the
    /// last call.
    pub fn take_notices(&mut self, method: &str) -> Vec<Value> {
        self.request("anything", Value::Null).unwrap_err();
        self.notices.drain(..).filter(|it| it.method == method).map(|it| it.params).collect()
    }

    /// Saves a file, tells the server, and gives the documents that it checks again.
    pub fn rechecked_after_saving(&mut self, name: &str, text: &str) -> Vec<String> {
        self.take_notices("");
        self.save(name, text);
        self.notify("textDocument/didSave", json!({"textDocument": {"uri": self.uri(name)}}));
        let notices = self.take_notices("textDocument/publishDiagnostics");
        let names = notices.iter().map(|it| self.name(it["uri"].as_str().unwrap()).to_owned());
        names.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The text under each error.
    pub fn errors(&mut self, name: &str) -> Vec<String> {
        let all = self.diagnostics(name);
        let errors = all.as_array().unwrap().iter().filter(|found| found["severity"] == 1);
        errors.map(|found| self.texts[name][self.covered(name, &found["range"])].into()).collect()
    }

    /// The texts of the files that a workspace edit changes, after it.
    pub fn edited(&self, edit: &Value) -> Vec<String> {
        let files = edit["changes"].as_object().unwrap().iter().collect::<BTreeMap<_, _>>();
        let texts = files.into_iter().map(|(uri, edits)| {
            let mut text = self.texts[self.name(uri)].clone();
            for edit in edits.as_array().unwrap().iter().rev() {
                text.replace_range(
                    self.covered(self.name(uri), &edit["range"]),
                    edit["newText"].as_str().unwrap(),
                );
            }
            text
        });
        texts.collect()
    }

    pub fn rename(&mut self, new_name: &str) -> Result<Vec<String>, String> {
        self.try_ask("rename", new_name)
            .map(|edit| self.edited(&edit))
            .map_err(|error| error.message)
    }

    /// Closes the pipe.
    pub fn leave(self) -> Ending {
        drop(self.input);
        self.server.join().unwrap()
    }
}

#[track_caller]
pub fn has(text: impl AsRef<str>, parts: &[&str]) {
    let text = text.as_ref();
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part:?} in:\n{text}"));
}

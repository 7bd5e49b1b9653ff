//! The language server: the time from an edit to its answer, and its memory over many edits.

use std::io::BufReader;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::Instant;

use anyhow::{Context as _, Result, ensure};
use lsp_server::{Message, Notification, Request};
use serde_json::{Value, json};

use super::generated;
use super::measure::median;
use crate::context::Context;
use crate::process::Run;

const LINES: usize = 5000;
const EDITS: usize = 10_000;
/// glslang takes a turn after this many edits, so that a busy machine slows both alike.
const EDITS_IN_ROUND: usize = 500;

struct Server {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(mut command: Command) -> Result<Server> {
        let mut process =
            command.arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("the pipes")?;
        let mut server = Server { process, input, output: BufReader::new(output) };
        server.ask("initialize", json!({"capabilities": {}}))?;
        Ok(server)
    }

    /// Each message that the benchmark sends gets one in return.
    fn exchange(&mut self, message: Message) -> Result<Value> {
        message.write(&mut self.input)?;
        Ok(serde_json::to_value(Message::read(&mut self.output)?.context("the server is gone")?)?)
    }

    fn ask(&mut self, method: &str, params: Value) -> Result<Value> {
        let mut answer = self.exchange(Request::new(1.into(), method.into(), params).into())?;
        ensure!(!answer["result"].is_null(), "{method} gave {answer}");
        Ok(answer["result"].take())
    }

    /// Gives whether the document has errors afterwards.
    fn tell(&mut self, method: &str, params: Value) -> Result<bool> {
        let published = self.exchange(Notification::new(method.into(), params).into())?;
        let diagnostics =
            published["params"]["diagnostics"].as_array().context("no diagnostics")?;
        Ok(diagnostics.iter().any(|found| found["severity"] == 1))
    }

    fn resident_mebibytes(&self) -> Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id()))?;
        let kibibytes =
            status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
        Ok(kibibytes.context("no VmRSS")?.parse::<f64>()? / 1024.0)
    }
}

fn timed<T>(samples: &mut Vec<f64>, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let (start, result) = (Instant::now(), work());
    samples.push(start.elapsed().as_secs_f64() * 1000.0);
    result
}

pub fn edits(context: &Context) -> Result<()> {
    let (scratch, text) = (tempfile::tempdir()?, generated::functions(LINES));
    let path = scratch.path().join("large.frag");
    std::fs::write(&path, &text)?;
    let mut glslang = Command::new(context.tools.khronos("glslang")?);
    glslang.arg(&path);

    let uri = format!("file://{}", path.display());
    let mut server = Server::start(context.swizzle())?;
    server.tell(
        "textDocument/didOpen",
        json!({"textDocument": {"uri": uri, "languageId": "glsl", "version": 0, "text": text}}),
    )?;
    let letters =
        text.lines().enumerate().filter_map(|(line, text)| Some((line, text.find(".zyx")? + 1)));
    let letters: Vec<_> = letters.collect();
    let [mut diagnostics, mut hovers, mut completions, mut peer] = [const { Vec::new() }; 4];
    let mut memories = Vec::new();
    for edit in 1..=EDITS {
        // One edit breaks a swizzle and the next mends it.
        let ((line, column), is_broken) = (letters[(edit - 1) / 2 % letters.len()], edit % 2 == 1);
        let [start, end] =
            [column, column + 1].map(|column| json!({"line": line, "character": column}));
        let change = json!({"range": {"start": start, "end": end}, "text": if is_broken { "k" } else { "z" }});
        let params =
            json!({"textDocument": {"uri": uri, "version": edit}, "contentChanges": [change]});
        let has_errors = timed(&mut diagnostics, || server.tell("textDocument/didChange", params))?;
        ensure!(has_errors == is_broken, "edit {edit} got the wrong verdict");
        if edit % 10 == 0 {
            let at = json!({"textDocument": {"uri": uri}, "position": start});
            timed(&mut hovers, || server.ask("textDocument/hover", at.clone()))?;
            timed(&mut completions, || server.ask("textDocument/completion", at))?;
        }
        if edit % EDITS_IN_ROUND == 0 {
            timed(&mut peer, || glslang.text())?;
        }
        if [100, 1000, EDITS].contains(&edit) {
            memories.push((edit, server.resident_mebibytes()?));
        }
    }
    drop(server.input);
    server.process.wait()?;

    let peer = median(peer);
    println!("\n| A shader of {LINES} lines | Time | Faster than glslang |\n|---|--:|--:|");
    println!("| one run of glslang, checking only | {peer:.2} ms | |");
    for (name, samples) in [
        ("from an edit to its diagnostics", diagnostics),
        ("hover", hovers),
        ("completion", completions),
    ] {
        let time = median(samples);
        println!("| {name} | {time:.2} ms | {:.1} |", peer / time);
    }
    println!("\n| Edits | The server's memory |\n|--:|--:|");
    memories.iter().for_each(|(edits, memory)| println!("| {edits} | {memory:.1} MiB |"));
    Ok(())
}

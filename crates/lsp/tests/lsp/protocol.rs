use std::path::Path;

use lsp_server::ErrorCode;
use serde_json::{Value, json};
use swizzle_lsp::Ending;

use crate::client::{Editor, has, strings};

const SHADER: &str = "#version 450\nvoid main() { float ‸a; }";

#[test]
fn malformed_messages_leave_the_server_working() {
    let mut editor = Editor::on("a.frag", SHADER);
    assert_eq!(
        editor.request("textDocument/hover", json!({"position": "here"})).unwrap_err().code,
        ErrorCode::InvalidParams as i32
    );
    assert_eq!(
        editor.request("unheard/of", json!({})).unwrap_err().code,
        ErrorCode::MethodNotFound as i32
    );
    editor.notify("textDocument/didChange", json!([1]));
    for body in [&b"{not json"[..], b"[]", b"\xff\xfe"] {
        editor.send_bytes(
            &[format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat(),
        );
    }
    editor.send_bytes(b"no header\r\nContent-Length: 99999999999999999\r\n\r\n{}");
    editor.send_bytes(b"Content-Length: 3\r\n\r\n{\"longer\": \"than it says\"}");
    for uri in [editor.uri("a.frag"), editor.uri("never-opened.frag"), "mailto:a".into()] {
        let params = json!({"textDocument": {"uri": uri}, "position": {"line": u32::MAX, "character": u32::MAX}});
        assert_eq!(editor.request("textDocument/hover", params).unwrap(), Value::Null);
    }
    has(editor.hover(), &["float a"]);
}

#[test]
fn the_ending_says_whether_the_client_asked_for_it() {
    assert_eq!(Editor::with(&[]).leave(), Ending::Abrupt);
    let mut editor = Editor::on("a.frag", SHADER);
    editor.request("shutdown", Value::Null).unwrap();
    assert_eq!(editor.try_ask("hover", "").unwrap_err().code, ErrorCode::InvalidRequest as i32);
    assert_eq!(editor.leave(), Ending::ShutDown);
}

#[test]
fn a_name_with_escapes_and_a_document_without_a_file_are_checked() {
    let mut editor = Editor::with(&[("颜 色/b.glsl", "float b;")]);
    let name = "%E9%A2%9C%20%E8%89%B2/a.frag";
    assert_eq!(
        editor.open(name, "#include \"b.glsl\"\r\nvoid main() {\r\nb = c; }").errors(name),
        ["c"]
    );
    let untitled = json!({"uri": "untitled:1", "languageId": "dreamshader", "version": 1, "text": "uniform flot a;"});
    editor.notify("textDocument/didOpen", json!({"textDocument": untitled}));
    has(editor.diagnostics("untitled:1").to_string(), &["DSH"]);
}

fn samples(folder: &Path, found: &mut Vec<(String, String)>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() && !path.ends_with("node_modules") && !path.ends_with("target") {
            samples(&path, found);
        } else if swizzle_compiler::SourceKind::of(&path).is_some() {
            found.push((
                path.to_str().unwrap().rsplit_once("examples").unwrap().1[1..].replace('\\', "/"),
                std::fs::read_to_string(path).unwrap(),
            ));
        }
    }
}

#[test]
fn examples_cut_at_random_places_get_an_answer_to_every_question() {
    let mut files = Vec::new();
    samples(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"), &mut files);
    files.sort();
    let mut editor =
        Editor::with(&files.iter().map(|(name, text)| (&**name, &**text)).collect::<Vec<_>>());
    let mut random = fastrand::Rng::with_seed(7);
    for (name, text) in &files {
        for _ in 0..100 {
            let start = text.floor_char_boundary(random.usize(..=text.len()));
            let gap = random.choice([0, 1, 5, 40, text.len()]).unwrap();
            let typed = random.choice(["", "", ".", "(", "颜😀", "\""]).unwrap();
            let cut = format!(
                "{}{typed}‸{}",
                &text[..start],
                &text[text.floor_char_boundary(start + gap)..]
            );
            editor.open(name, &cut);
            for what in [
                "hover",
                "completion",
                "signatureHelp",
                "definition",
                "documentSymbol",
                "codeAction",
                "inlayHint",
                "references",
                "rename",
            ] {
                let error = editor.try_ask(what, "renamed").err();
                assert!(
                    error.is_none_or(|error| error.code == ErrorCode::RequestFailed as i32),
                    "{what} in:\n{cut}"
                );
            }
        }
        editor.open(name, text);
    }
}

#[test]
fn what_is_no_message_is_answered_with_the_protocol_s_code() {
    let mut editor = Editor::with(&[]);
    editor.send_bytes(b"Content-Length: 4\r\n\r\n{\"a\"Content-Length: 2\r\n\r\n[]");
    let codes: Vec<_> =
        editor.take_notices("unreadable").iter().map(|it| it["code"].clone()).collect();
    assert_eq!(codes, [-32700, -32600]);
}

#[test]
fn the_language_of_a_document_without_an_extension_is_the_editor_s() {
    let mut editor = Editor::with(&[]);
    let script = "const fragmentShader = /* glsl */ `void main() { int a = absent; }`;";
    let page = format!("<script>{script}</script>");
    for (name, language, script, count) in [
        ("tool", "javascript", script, 1),
        ("page", "html", &page, 1),
        ("notes", "markdown", script, 0),
    ] {
        let document =
            json!({"uri": editor.uri(name), "languageId": language, "version": 1, "text": script});
        editor.notify("textDocument/didOpen", json!({"textDocument": document}));
        let mut notices = editor.take_notices("textDocument/publishDiagnostics");
        notices.retain(|it| it["uri"] == editor.uri(name));
        let found: Vec<_> =
            notices.iter().flat_map(|it| strings(&it["diagnostics"], "code")).collect();
        assert_eq!(found, vec!["undeclared"; count], "{language}");
    }
}

#[test]
fn a_document_is_checked_under_the_uri_as_the_editor_spells_it() {
    let mut editor = Editor::with(&[("[a] b/lib.glsl", "float b;")]);
    let text = "#include \"lib.glsl\"\nvoid main() { b = c; }";
    let escaped = |name| editor.uri(&format!("%5Ba%5d%20b/{name}"));
    for uri in [
        editor.uri("[a] b/raw.frag"),
        escaped("host.frag").replace("file:///", "file://localhost/"),
        escaped("short.frag").replace("file:///", "file:/"),
        escaped("capital.frag").replace("file:", "FILE:"),
    ] {
        let document = json!({"uri": uri, "languageId": "glsl", "version": 1, "text": text});
        editor.notify("textDocument/didOpen", json!({"textDocument": document}));
        let notice = editor.take_notices("textDocument/publishDiagnostics").pop().unwrap();
        assert_eq!(notice["uri"], uri);
        assert_eq!(strings(&notice["diagnostics"], "code"), ["undeclared"], "{uri}");
    }
}

//! The Static Analysis Results Interchange Format, version 2.1.0.

use std::collections::BTreeSet;
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use swizzle_compiler::{Finding, Place, Report, Severity, Suggestion, codes};

const NOT_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// The whole log, around `results`, which is an array as text.
pub fn log(report: &Report, results: &str) -> String {
    let used: BTreeSet<_> = report.problems.iter().map(|problem| problem.finding.code).collect();
    let rules = codes::all().filter(|code| used.contains(code.id)).map(|code| {
        let text = without_placeholders(&code.explanation());
        json!({ "id": code.id, "shortDescription": message(&code.summary()), "help": { "text": text, "markdown": text } })
    });
    let driver = json!({ "name": "swizzle", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
    let notices = report
        .failures
        .iter()
        .map(|it| json!({ "level": "error", "message": message(&it.to_string()) }));
    let invocation = json!({
        "executionSuccessful": report.failures.is_empty(),
        "toolExecutionNotifications": notices.collect::<Value>(),
    });
    let run = format!(
        r#"{{"tool":{{"driver":{driver}}},"invocations":[{invocation}],"columnKind":"unicodeCodePoints","results":{results}}}"#
    );
    format!(
        r#"{{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{run}]}}"#
    ) + "\n"
}

/// A single brace would start a placeholder.
fn without_placeholders(text: &str) -> String {
    text.replace('{', "{{").replace('}', "}}")
}

fn message(text: &str) -> Value {
    json!({ "text": without_placeholders(text) })
}

fn full_text(finding: &Finding) -> String {
    let lines = [&finding.message].into_iter().chain(&finding.reached_with).chain(&finding.notes);
    lines.map(String::as_str).collect::<Vec<_>>().join("\n")
}

pub fn result(finding: &Finding) -> Value {
    let related = finding.related.iter().enumerate().map(|(id, related)| {
        json!({ "id": id, "physicalLocation": location(&related.place), "message": message(&related.message) })
    });
    json!({
        "ruleId": finding.code,
        "level": if finding.severity == Severity::Info { "note" } else { finding.severity.name() },
        "message": message(&full_text(finding)),
        "locations": [{ "physicalLocation": location(&finding.place) }],
        "relatedLocations": related.collect::<Value>(),
        "fixes": finding.fix.iter().filter(|suggestion| !suggestion.edits.is_empty()).map(fix).collect::<Value>(),
    })
}

fn fix(suggestion: &Suggestion) -> Value {
    let changes = suggestion.edits.chunk_by(|a, b| a.place.file == b.place.file).map(|edits| {
        let replacements = edits.iter().map(|edit| json!({ "deletedRegion": region(&edit.place), "insertedContent": { "text": edit.text } }));
        json!({ "artifactLocation": artifact(&edits[0].place), "replacements": replacements.collect::<Value>() })
    });
    json!({ "description": message(&suggestion.title), "artifactChanges": changes.collect::<Value>() })
}

fn location(place: &Place) -> Value {
    json!({ "artifactLocation": artifact(place), "region": region(place) })
}

fn artifact(place: &Place) -> Value {
    let path = place.file.replace(std::path::MAIN_SEPARATOR, "/");
    let scheme = if Path::new(&place.file).is_absolute() { "file:///" } else { "" };
    json!({ "uri": format!("{scheme}{}", utf8_percent_encode(path.trim_start_matches('/'), NOT_IN_PATHS)) })
}

/// SARIF counts lines from 1, though `#line` may say 0.
fn region(place: &Place) -> Value {
    json!({ "startLine": place.line.max(1), "startColumn": place.column, "endLine": place.end_line.max(1), "endColumn": place.end_column })
}

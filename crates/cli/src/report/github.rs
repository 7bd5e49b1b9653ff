//! Workflow commands that make GitHub Actions annotate a line.

use swizzle_compiler::{Finding, Place, Severity};

pub fn annotation(finding: &Finding) -> String {
    let Place { file, line, column, end_line, end_column } = &finding.place;
    let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
    let file = escape(&file.replace(std::path::MAIN_SEPARATOR, "/"))
        .replace(':', "%3A")
        .replace(',', "%2C");
    // GitHub takes columns only within one line.
    let columns = if line == end_line {
        format!(",col={column},endColumn={end_column}")
    } else {
        String::new()
    };
    let lines = [&finding.message]
        .into_iter()
        .chain(&finding.reached_with)
        .chain(&finding.notes)
        .chain(finding.fix.iter().map(|fix| &fix.title));
    let message = escape(&lines.map(String::as_str).collect::<Vec<_>>().join("\n"));
    format!(
        "::{level} file={file},line={line},endLine={end_line}{columns},title={}::{message}\n",
        finding.code
    )
}

fn escape(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

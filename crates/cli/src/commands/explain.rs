//! `swizzle explain`: the manual entry of a diagnostic.

use swizzle_compiler::{Code, Error, Policy, codes};

use crate::{Status, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// As a diagnostic shows it: `scalar-swizzle`, `DSH4230`
    code: Option<String>,
    /// Print every entry, as one Markdown page
    #[arg(long, conflicts_with = "code")]
    all: bool,
}

const INTRODUCTION: &str = "# Diagnostics

`swizzle explain CODE` prints one of these entries. All but errors can be allowed, warned about or denied: see
[Lint levels](cli.md#lint-levels). `cargo xtask docs` writes this page from the compiler's source.
";

pub fn run(arguments: &Arguments) -> Result<Status, Error> {
    let text = match &arguments.code {
        Some(id) => {
            let code = codes::find(id).map_err(Error::Usage)?;
            format!("{} ({})\n\n{}\n", code.id, treatment(code), code.explanation())
        }
        None if arguments.all => page(),
        None => codes::all().map(|code| format!("{:<32} {}\n", code.id, code.summary())).collect(),
    };
    streams::print(text).map(|()| Status::Fine)
}

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for (topic, mut codes) in codes::by_topic() {
        codes.sort_by_key(|code| code.id);
        page += &format!("\n## {topic}\n");
        page.extend(codes.iter().map(|code| {
            format!("\n### `{}` ({})\n\n{}\n", code.id, treatment(code), code.explanation())
        }));
    }
    page
}

fn treatment(code: &Code) -> &'static str {
    match code.policy {
        Policy::Error => "error",
        Policy::Warning => "warning",
        Policy::Info => "information",
        Policy::Cost => "off by default, in the group `cost`",
        Policy::Style => "off by default, in the group `style`",
    }
}

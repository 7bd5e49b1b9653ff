//! The command as a user runs it, in a folder of its own.

mod build;
mod check;
mod config;
mod cost;
mod debug_information;
mod dreamshader;
#[cfg(unix)]
mod file_system;
mod formats;
mod layout;
mod optimize;
mod pack;
mod reflect;
mod stand_ins;
mod web;

use std::path::PathBuf;
use std::process::{Command, Stdio};

const GOOD: &str = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = gl_FragCoord.zyxw; }\n";
/// Has an error at line 3, column 33.
const BAD: &str =
    "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color.xy = color.xg; }\n";
/// Has the warning `scalar-swizzle` at line 4.
const DOUBTFUL: &str = "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {\n    color = color.x.xxxx;\n}\n";

struct Project(tempfile::TempDir);

struct Run {
    status: i32,
    stdout: Vec<u8>,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Project {
        let project = Project(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_swizzle"));
        command
            .current_dir(&self.0)
            .args(arguments.split(' '))
            .env_remove("CLICOLOR_FORCE")
            .stdin(Stdio::null());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// `file:line severity code` of each diagnostic of `check`.
    fn check(&self, arguments: &str) -> Vec<String> {
        let run = self.run(format!("check --format json {arguments}").trim());
        let text = |value: &serde_json::Value| value.as_str().unwrap().replace('\\', "/");
        let line = |it: &serde_json::Value| {
            format!(
                "{}:{} {} {}",
                text(&it["file"]),
                it["line"],
                text(&it["severity"]),
                text(&it["code"])
            )
        };
        assert!(run.status < 2, "{}", run.stderr);
        run.json().as_array().unwrap().iter().map(line).collect()
    }

    /// `file:line` of each error of `check`.
    fn errors(&self, arguments: &str) -> Vec<String> {
        self.check(arguments)
            .iter()
            .filter_map(|line| Some(line.split_once(" error ")?.0.to_owned()))
            .collect()
    }
}

impl Run {
    fn of(command: &mut Command) -> Run {
        let output = command.output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: output.stdout,
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }

    fn text(&self) -> &str {
        str::from_utf8(&self.stdout).unwrap()
    }
}

const NOTHING: [&str; 0] = [];

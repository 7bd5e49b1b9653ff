//! The output formats, `explain` and completions.

use super::*;

fn check(format: &str) -> Run {
    Project::new(&[("a,b.frag", BAD)]).run(&format!("check --format {format}"))
}

#[test]
fn human_shows_the_line_and_the_edit() {
    let run = check("human");
    for part in [
        "--> a,b.frag:3:33",
        "3 | void main() { color.xy = color.xg; }",
        "color.xy = color.xy;",
        "Checked 1 file: 1 error.",
    ] {
        assert!(run.stderr.contains(part), "{}", run.stderr);
    }
}

#[test]
fn colour_follows_the_environment() {
    let project = Project::new(&[("a.frag", BAD)]);
    let is_coloured = |variables: &[(&str, &str)]| {
        Run::of(project.command("check").env_remove("NO_COLOR").envs(variables.iter().copied()))
            .stderr
            .contains('\x1b')
    };
    assert!(
        !is_coloured(&[])
            && is_coloured(&[("CLICOLOR_FORCE", "1")])
            && !is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn json_has_the_place_and_the_fix() {
    let finding = &check("json").json()[0];
    assert_eq!([&finding["line"], &finding["column"]], [3, 33]);
    assert_eq!(finding["fix"]["edits"][0]["text"], "xy");
}

#[test]
fn sarif_has_a_rule_for_each_result() {
    let run = &check("sarif").json()["runs"][0];
    assert_eq!(run["results"][0]["ruleId"], run["tool"]["driver"]["rules"][0]["id"]);
    let location = &run["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "a%2Cb.frag");
    assert_eq!(location["region"]["startColumn"], 33);
}

#[test]
fn github_escapes_its_properties() {
    assert!(check("github").text().starts_with("::error file=a%2Cb.frag,line=3,endLine=3,col=33,"));
}

#[test]
fn explain_knows_every_code_and_offers_near_ones() {
    let project = Project::new(&[]);
    assert!(project.run("explain MISSING-location").text().contains("--auto-map"));
    assert!(
        project.run("explain missing-locaton").stderr.contains("did you mean `missing-location`?")
    );
}

#[test]
fn completions_and_the_manual_know_the_commands() {
    let project = Project::new(&[]);
    assert!(project.run("completions bash").text().contains("--target-env"));
    assert!(project.run("man").text().contains("explain"));
}

#[test]
fn sarif_doubles_braces_and_tells_of_a_file_that_cannot_be_read() {
    let project = Project::new(&[("a.frag", "#version 450\n#error {0}\n")]);
    let run = &project.run("check --format sarif a.frag").json()["runs"][0];
    assert!(run["results"][0]["message"]["text"].as_str().unwrap().contains("{{0}}"));
    assert_eq!(run["invocations"][0]["executionSuccessful"], true);
    let log = project.run("check --format sarif absent.frag").json();
    let invocation = &log["runs"][0]["invocations"][0];
    assert_eq!(invocation["executionSuccessful"], false);
    assert!(invocation["toolExecutionNotifications"].to_string().contains("absent.frag"));
}

#[test]
fn every_format_names_the_defines_that_reach_an_error() {
    let project =
        Project::new(&[("a.frag", &format!("{GOOD}#ifdef FOG\nint i = true;\n#endif\n"))]);
    assert_eq!(project.run("check").status, 0);
    for format in ["human", "short", "json", "sarif", "github"] {
        let run = project.run(&format!("check --all-branches --format {format}"));
        assert_eq!(run.status, 1);
        assert!([run.text(), &run.stderr].concat().contains("with FOG=1"), "{format}");
    }
}

#[test]
fn the_explanation_stays_out_of_a_program_s_input() {
    let run = Project::new(&[("a.frag", GOOD)]).run("check --verbose --format json");
    assert_eq!(run.json(), serde_json::json!([]));
    assert!(run.stderr.contains("fragment shader, because"), "{}", run.stderr);
}

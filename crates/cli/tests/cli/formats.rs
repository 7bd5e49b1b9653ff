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

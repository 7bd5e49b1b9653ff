//! Which inputs are the stages of one program.

use std::path::PathBuf;

use rustc_hash::FxHashMap;

use super::Input;
use crate::SourceKind;
use crate::configuration::file_name;

#[derive(PartialEq, Eq, Hash)]
enum Program {
    /// The files that were named outright.
    Named,
    /// The files of one folder whose names differ only in the stage.
    Stages(PathBuf, String),
    Alone(usize),
}

/// The positions of the inputs that run together, in the order of each program's first.
///
/// GLSL files that were named outright are one program, unless two have one stage. Otherwise
/// files belong together when they lie in one folder and their names differ only in the stage.
pub(crate) fn group(inputs: &[Input]) -> Vec<Vec<usize>> {
    let is_named_glsl =
        |input: &Input| input.found_in.is_none() && input.kind() == SourceKind::Glsl;
    let named = inputs.iter().filter(|input| is_named_glsl(input));
    let mut stages: Vec<_> = named.filter_map(|input| file_name::stage(&input.path)).collect();
    stages.sort();
    let named_are_one = stages.windows(2).all(|pair| pair[0] != pair[1]);
    let (mut groups, mut numbers) = (Vec::<Vec<usize>>::new(), FxHashMap::default());
    for (position, input) in inputs.iter().enumerate() {
        let program = match (input.kind(), file_name::split(&input.path)) {
            _ if named_are_one && is_named_glsl(input) => Program::Named,
            (SourceKind::Glsl, Some((name, _))) => {
                Program::Stages(input.path.with_file_name(""), name)
            }
            _ => Program::Alone(position),
        };
        let number = *numbers.entry(program).or_insert(groups.len());
        if number == groups.len() {
            groups.push(Vec::new());
        }
        groups[number].push(position);
    }
    groups
}

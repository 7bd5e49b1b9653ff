//! A script whose GLSL and options are still apart from its JavaScript, so that a mutation of them
//! leaves a module that runs.

use std::fs;
use std::path::Path;

use anyhow::Result;
use fastrand::Rng;

use crate::conformance::mutation;

/// Stands for the material's options in the body of `createMaterial`.
pub const OPTIONS: &str = "«options»";

#[derive(Clone, Default)]
pub struct Draft {
    /// What `material.js` has before `createMaterial`.
    pub declarations: String,
    /// The body of `createMaterial`.
    pub body: String,
    /// The properties that a mutation may drop, such as `fog: true`.
    pub options: Vec<String>,
    /// The text of `pieces.js`.
    sibling: String,
    /// The GLSL. `«N»` in the JavaScript stands for the piece with that index.
    pieces: Vec<String>,
}

pub fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

impl Draft {
    /// An expression for `glsl`, which is put in one of the places where people keep shader text.
    pub fn piece(&mut self, glsl: &str, random: &mut Rng) -> String {
        let index = self.pieces.len();
        self.pieces.push(glsl.to_owned());
        let (name, literal) = (format!("piece{index}"), format!("`\n«{index}»\n`"));
        match random.u32(..8) {
            0 | 1 => literal,
            2 => {
                self.declarations += &format!("const {name} = /* glsl */ {literal};\n");
                name
            }
            3 => {
                self.declarations += &format!("function {name}() {{\n  return {literal};\n}}\n");
                format!("{name}()")
            }
            4 => {
                self.declarations +=
                    &format!("const {name} = (note) => `\n// ${{note}}\n«{index}»\n`;\n");
                format!("{name}('generated')")
            }
            5 => {
                self.declarations += &format!("const {name} = {{ text: {literal} }};\n");
                format!("{name}.text")
            }
            6 => {
                self.sibling += &format!("export const {name} = {literal};\n");
                self.declarations += &format!("import {{ {name} }} from './pieces.js';\n");
                name
            }
            _ => {
                self.sibling += &format!("export function {name}() {{\n  return {literal};\n}}\n");
                self.declarations += &format!("import * as from{index} from './pieces.js';\n");
                format!("from{index}.{name}()")
            }
        }
    }

    /// An expression for all of `parts` in a row.
    pub fn joined(&mut self, parts: &[String], random: &mut Rng) -> String {
        if random.u32(..4) == 0 {
            return self.piece(&parts.join("\n"), random);
        }
        let pieces: Vec<_> = parts.iter().map(|part| self.piece(part, random)).collect();
        match random.u32(..3) {
            0 => pieces.join(" + "),
            1 => format!("[{}].join('\\n')", pieces.join(", ")),
            _ => format!("`${{{}}}`", pieces.join("}\n${")),
        }
    }

    /// The script without one option or one line of GLSL, or with one token changed, and what was done.
    pub fn mutated(&self, random: &mut Rng) -> (Draft, String) {
        let mut mutant = self.clone();
        let kind = random.u32(..6);
        if kind == 0 && !self.options.is_empty() {
            let option = mutant.options.remove(random.usize(..self.options.len()));
            let key = option.split(':').next().unwrap_or_default();
            return (mutant, format!("without the option `{key}`"));
        }
        let index = random.usize(..self.pieces.len());
        let change;
        if kind <= 2 {
            let mut lines: Vec<_> = self.pieces[index].lines().collect();
            change = format!("without `{}`", lines.remove(random.usize(..lines.len())).trim());
            mutant.pieces[index] = lines.join("\n");
        } else {
            (mutant.pieces[index], change) = mutation::mutate(&self.pieces[index], random);
        }
        (mutant, format!("piece {index} {change}"))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        let material = format!(
            "import * as THREE from 'three';\n{}\nexport function createMaterial() {{\n{}\n}}\n",
            self.declarations, self.body
        );
        fs::create_dir_all(folder)?;
        fs::write(folder.join("material.js"), self.filled(&material))?;
        Ok(fs::write(folder.join("pieces.js"), self.filled(&self.sibling))?)
    }

    fn filled(&self, javascript: &str) -> String {
        let options: Vec<_> = self.options.iter().map(|option| format!("{option},")).collect();
        let mut text = javascript.replace(OPTIONS, &options.join(" "));
        for (index, piece) in self.pieces.iter().enumerate() {
            text = text.replace(&format!("«{index}»"), piece);
        }
        text
    }
}

//! The compilation as a whole: its globals, its entry point, and the options that it was given.

use rustc_hash::FxHashSet;
use spirv::Op;
use swizzle_glsl::{Holds, Storage, Type, Variable, VariableId};

use super::files::{MOST_STRING_BYTES, embeddable};
use super::instruction::{DebugOp, SET_NAME, flag};
use crate::BuildOption;
use crate::declare::Form;
use crate::writer::Writer;
use swizzle_ssa::{Id, string};

/// The versions of the format and of DWARF that the set's readers expect.
const FORMAT_VERSION: u32 = 1;
const DWARF_VERSION: u32 = 4;

impl Writer<'_> {
    pub(super) fn begin_compilation_unit(&mut self) {
        self.require_extension("SPV_KHR_non_semantic_info", 6);
        self.debug.instruction_set = self.out.import(SET_NAME);
        let operands = [
            self.uint(FORMAT_VERSION),
            self.uint(DWARF_VERSION),
            self.main_source(),
            self.uint(self.source_language() as u32),
        ];
        self.debug.compilation_unit =
            self.debug_declaration(DebugOp::DebugCompilationUnit, &operands);
    }

    pub(super) fn end_compilation_unit(&mut self) {
        let module = self.module;
        let declared = module.globals.iter().map(|global| global.variable);
        let builtins = module.variables.iter().filter(|(_, variable)| variable.builtin.is_some());
        let mut seen = FxHashSet::default();
        for id in declared.chain(builtins.map(|(id, _)| id)) {
            if seen.insert(id) {
                self.describe_global_variable(id);
            }
        }
        self.describe_entry_point();
        self.write_debug_sources();
        self.out.globals.append(&mut self.debug.declarations);
    }

    /// One that the code does not use has no variable, and a debugger shows it as optimized out.
    fn describe_global_variable(&mut self, id: VariableId) {
        let variable = &self.module[id];
        // The constant of `local_size_x_id` has no name, and what lies in a heap has no variable.
        let is_nameless = variable.name.is_none() && self.module.types.block(variable.ty).is_none();
        if is_nameless || variable.qualifiers.layout.is_in_heap() {
            return;
        }
        let (ty, form, holder) = match self.scope.get(id) {
            Some(place) => (place.ty, place.form, Some(place.base)),
            None if variable.builtin.is_some() => return,
            None if variable.storage == Storage::Const => {
                (variable.ty, Form::Plain, self.value_for_debugger(variable))
            }
            None => (variable.ty, Form::Plain, None),
        };
        let holder = holder.unwrap_or_else(|| self.debug_none());
        let name = self.out.string(variable.name.map_or("", |name| &self.module[name]));
        let ty = self.debug_type(ty, form);
        let [source, line, column] = self.declared_at(variable.span);
        let (parent, flags) = (self.debug.compilation_unit, self.uint(flag::DEFINITION));
        self.debug_declaration(
            DebugOp::DebugGlobalVariable,
            &[name, ty, source, line, column, parent, name, holder, flags],
        );
    }

    /// The value of a `const` variable, whose uses are folded, if the module can hold it for free.
    pub(super) fn value_for_debugger(&mut self, constant: &Variable) -> Option<Id> {
        let initializer = constant.initializer?;
        if let Some(&specialized) = self.specialized.get(&initializer) {
            return Some(specialized);
        }
        let numbers = self.module.value_of(initializer)?;
        self.needs_no_capability(constant.ty).then(|| self.constant(numbers, constant.ty))
    }

    /// Whether every device has the type, so that a debugger may be given a value of it.
    pub(super) fn needs_no_capability(&self, ty: Type) -> bool {
        let plain = Holds::BOOL | Holds::INTEGER | Holds::MATRIX | Holds::ARRAY | Holds::STRUCT;
        (plain | Holds::OPEN_ARRAY).contains(self.module.types.holds(ty))
    }

    fn describe_entry_point(&mut self) {
        let options: Vec<_> = self.options.build_options.iter().map(as_arguments).collect();
        let mut arguments = options.join(" ");
        if arguments.len() > MOST_STRING_BYTES {
            // A part of them would build another shader.
            arguments.clear();
        }
        let operands = [
            self.debug.main,
            self.debug.compilation_unit,
            self.out.string(concat!("swizzle ", env!("CARGO_PKG_VERSION"))),
            self.new_string(&arguments),
        ];
        self.debug_declaration(DebugOp::DebugEntryPoint, &operands);
    }

    /// SPIR-V 1.0 has no instruction for them. Comments at the top of the text, which glslang
    /// writes there, are taken out again only if glslang made the module.
    pub(super) fn write_build_options(&mut self) {
        if self.version < 1 {
            return;
        }
        for option in self.options.build_options {
            let words = [option.name].into_iter().chain(option.values.iter().map(String::as_str));
            let text = words.collect::<Vec<_>>().join(" ");
            if text.len() <= MOST_STRING_BYTES {
                self.out.names.push(Op::ModuleProcessed, &string(&embeddable(&text)));
            }
        }
    }
}

fn as_arguments(option: &BuildOption) -> String {
    let (dashes, separator) = if option.name.len() == 1 { ("-", "") } else { ("--", " ") };
    let mut words = vec![format!("{dashes}{}", option.name)];
    words.extend(option.values.iter().map(|value| quoted(value)));
    words.join(separator)
}

/// `word` as one argument of a command line.
fn quoted(word: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || "_-+=.,:/".contains(it);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.to_owned();
    }
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

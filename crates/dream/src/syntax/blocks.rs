//! The top-level blocks of the 1.x syntax, each read as the function that a `.dss` would write.

use swizzle_core::word::{is_identifier, is_word_letter};
use swizzle_core::{Edit, Span};
use swizzle_graph::AssetKind;

use super::parser::Parser;
use super::sections::Sections;
use super::tree::*;
use crate::FileKind;
use crate::codes::*;
use crate::types::Type;

pub const BLOCK_WORDS: [&str; 10] = [
    "Shader",
    "ShaderFunction",
    "ShaderLayer",
    "ShaderLayerBlend",
    "VirtualFunction",
    "Function",
    "GraphFunction",
    "Namespace",
    "MaterialLayer",
    "MaterialLayerBlend",
];

/// `text` with `_` for whatever a name can't hold.
pub fn identifier(text: &str) -> String {
    text.chars().map(|c| if is_word_letter(c) { c } else { '_' }).collect()
}

impl Parser<'_> {
    pub fn block_item(&mut self) {
        let (start, word) = (self.peek().span, self.word());
        let kind = match word {
            "Function" | "GraphFunction" => return self.raw_function(None),
            "Namespace" => return self.namespace(),
            "VirtualFunction" => None,
            "Shader" => Some(AssetKind::Material),
            "ShaderFunction" => Some(AssetKind::Function),
            "ShaderLayer" | "MaterialLayer" => Some(AssetKind::Layer),
            _ => Some(AssetKind::LayerBlend),
        };
        if let Some(rest) = word.strip_prefix("Material") {
            let warning =
                DSH2251.at(start, format!("`{word}` is the old spelling of `Shader{rest}`"));
            self.report(
                warning.fix(
                    format!("write `Shader{rest}`"),
                    [Edit::new(start, format!("Shader{rest}"))],
                ),
            );
        }
        if kind.is_some() && self.file_kind == FileKind::Header {
            self.report(
                DSH2249.at(start, format!("a header can't hold a `{word}`; it builds no asset")),
            );
        } else if word == "Shader" && self.is_function_file {
            self.report(DSH2259.at(start, "a `Shader` belongs in a `.dsm`, not in a `.dsf`"));
        }
        let code = if kind.is_some() { &DSH2242 } else { &DSH6311 };
        let Some((attributes, name)) = self.block_head(code) else { return };
        if kind.is_none() && !is_identifier(&name.value) {
            self.report(DSH6311.at(name.span, "a `VirtualFunction` is named by an identifier"));
        }
        let mut sections = self.sections(kind);
        let block = Block {
            kind: kind.unwrap_or(AssetKind::Function),
            root: attributes.value("Root").unwrap_or_default().into(),
            name: name.value.clone(),
            settings: std::mem::take(&mut sections.settings),
            placement: sections.placement.take().unwrap_or_default(),
            result: None,
            layer_input: None,
        };
        let name = self.leaf_name(&name);
        match kind {
            Some(AssetKind::Material) => self.shader(start, name, block, sections),
            Some(_) => self.shader_function(start, name, block, sections),
            None => self.virtual_function(start, name, block, sections, &attributes),
        }
    }

    /// A block's word and attributes, with the `Name` among them.
    fn block_head(&mut self, nameless: &'static swizzle_core::Code) -> Option<(Entries, Entry)> {
        let start = self.advance().span;
        if !self.at(b'(') {
            self.expected(&DSH2241, "`(Name = \"…\")`");
            return None;
        }
        let attributes = self.entry_list(&DSH2243)?;
        self.report_repeats(&attributes.0, &DSH2244);
        let name = attributes.get("Name").filter(|name| !name.value.trim().is_empty()).cloned();
        if name.is_none() {
            self.fail(nameless.at(start, format!("this `{}` needs a `Name`", self.source(start))));
        }
        Some((attributes, name?))
    }

    /// What a `Graph` calls the block: the last part of its name.
    fn leaf_name(&mut self, name: &Entry) -> Name {
        let leaf = name.value.trim().rsplit(['/', '\\']).next().unwrap_or_default();
        let written = self.source(name.span).rfind(leaf);
        self.named(
            &identifier(leaf),
            written.map_or(name.span, |at| name.span.slice(at, leaf.len())),
        )
    }

    fn namespace(&mut self) {
        let Some((_, name)) = self.block_head(&DSH6309) else { return };
        self.braced(&DSH2257, |parser| {
            parser.whole_declaration(|parser| match parser.word() {
                "Function" | "GraphFunction" => parser.raw_function(Some(name.value.trim())),
                _ => parser.expected(&DSH6310, "a `Function` or a `GraphFunction`"),
            })
        });
    }

    fn shader(&mut self, start: Span, name: Name, block: Block, sections: Sections) {
        let is_shader =
            |function: &Function| function.block.as_ref().is_some_and(|b| b.kind == block.kind);
        if self.tree.functions.as_slice().iter().any(is_shader) {
            self.report(DSH2250.at(start, "a file holds one `Shader`"));
        }
        let computes_nothing = sections.declarations.is_empty() && sections.bindings.is_empty();
        if sections.graph.is_none() && computes_nothing && !sections.has_errors {
            self.report(DSH2255.at(start, "this `Shader` has no `Graph`"));
        }
        if !sections.has_outputs && !sections.has_errors {
            self.report(
                DSH2256
                    .at(start, "this `Shader` has no `Outputs`, so nothing reaches the material"),
            );
        }
        let (graph, is_damaged) = sections.graph.unwrap_or_default();
        let statements =
            sections.declarations.into_iter().chain(graph).chain(sections.bindings).collect();
        let material =
            Variable::new(self.named("material", Span::NONE), self.named("Base", Span::NONE));
        let parameters = vec![Parameter::new(material, Direction::InOut)];
        let function = self.add_function(start, name, parameters, Body::Statements(statements));
        (function.is_exported, function.is_damaged, function.block) =
            (true, is_damaged, Some(block.into()));
    }

    fn is_material(&self, parameter: &Parameter) -> bool {
        Type::named_loosely(self.source(parameter.variable.ty.span)) == Some(Type::Material)
    }

    /// Makes a layer's or a blend's material output its `inout` parameter.
    fn join_layer_material(&mut self, start: Span, block: &mut Block, sections: &mut Sections) {
        let Some(output) = sections.outputs.iter().position(|output| self.is_material(output))
        else {
            return self
                .report(DSH3278.at(start, "this block needs a `MaterialAttributes` output"));
        };
        let output = &mut sections.outputs[output];
        output.direction = Direction::InOut;
        let input = sections.inputs.iter().position(|input| self.is_material(input));
        if let Some(input) = input.filter(|_| block.kind == AssetKind::Layer) {
            let Parameter { variable, is_optional, .. } = sections.inputs.remove(input);
            output.is_optional = is_optional;
            if variable.name.symbol != output.variable.name.symbol {
                block.layer_input = Some(variable.name);
                let pin = self.source(output.variable.name.span);
                self.report(DSH3277.at(
                    variable.name.span,
                    format!("this input's pin is named `{pin}`, after the output"),
                ));
            }
        }
    }

    fn add_block(
        &mut self,
        start: Span,
        name: Name,
        mut block: Block,
        sections: Sections,
        body: Body,
    ) -> &mut Function {
        let Sections { inputs: mut parameters, mut outputs, .. } = sections;
        let is_result = |first: &Parameter| {
            first.direction == Direction::Out && self.source(first.variable.name.span) == "Result"
        };
        block.result = outputs.first().is_some_and(is_result).then(|| outputs.remove(0));
        parameters.extend(outputs);
        let function = self.add_function(start, name, parameters, body);
        function.result = block.result.as_ref().map(|result| result.variable.ty);
        function.block = Some(block.into());
        function
    }

    fn shader_function(
        &mut self,
        start: Span,
        name: Name,
        mut block: Block,
        mut sections: Sections,
    ) {
        if block.kind != AssetKind::Function {
            self.join_layer_material(start, &mut block, &mut sections);
        }
        let (graph, is_damaged) = sections.graph.take().unwrap_or_default();
        let function = self.add_block(start, name, block, sections, Body::Statements(graph));
        (function.is_exported, function.is_damaged) = (true, is_damaged);
    }

    fn virtual_function(
        &mut self,
        start: Span,
        name: Name,
        mut block: Block,
        sections: Sections,
        attributes: &Entries,
    ) {
        let (options, mut directives) =
            (Entries(std::mem::take(&mut block.settings)), Entries::default());
        match options.get("Asset").or(attributes.get("Asset")) {
            Some(asset) => directives.push("asset", &*asset.value, asset.span),
            None if sections.has_errors => {}
            None => self.report(
                DSH6312
                    .at(name.span, "this `VirtualFunction` needs `Options = { Asset = Path(…); }`"),
            ),
        }
        if let Some(description) = options.get("Description") {
            directives.push("", &*description.value, description.span);
        }
        if sections.outputs.is_empty() && !sections.has_errors {
            self.report(DSH6313.at(name.span, "this `VirtualFunction` needs an output"));
        }
        self.add_block(start, name, block, sections, Body::Extern).directives = directives;
    }
}

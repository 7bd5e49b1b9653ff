//! A file's top level, and the declarations of the 2.x syntax.

use swizzle_core::Span;

use super::Import;
use super::blocks::BLOCK_WORDS;
use super::parser::Parser;
use super::preprocess::split_word;
use super::token::{Keyword, Kind, Token, unquote, word_length};
use super::tree::*;
use crate::FileKind;
use crate::codes::*;

impl Parser<'_> {
    pub fn file(&mut self) {
        let first_item = self.tree.items.len();
        let mut after_stray_brace = self.peek().span;
        while !self.at_end() {
            if self.at(b'}') {
                let code = if self.file_kind == FileKind::Legacy { &DSH2240 } else { &DSH3200 };
                self.expected(code, "a declaration");
                let brace = self.advance().span;
                self.damage_up_to_stray_brace(after_stray_brace, brace);
                (after_stray_brace, self.is_lost) = (brace, false);
            } else if !self.eat(b';') {
                let (may_import, errors) = (self.may_be_at_import(), self.errors);
                self.whole_declaration(Self::item);
                self.tree.damage.is_total |= may_import && self.errors > errors;
            }
        }
        if self.input.is_cut_short {
            self.damage(self.end().to(self.peek().span));
        }
        self.dialect = Dialect::Modern;
        self.close_regions(None);
        if let Some(&(_, line)) =
            self.input.documentation.last().filter(|line| line.0 == self.position)
        {
            self.report(DSH3221.at(line, "nothing follows this `///` block, so it is ignored"));
        }
        let is_empty =
            self.tree.items.len() == first_item && self.errors == 0 && !self.input.is_cut_short;
        if is_empty && self.file_kind == FileKind::Legacy {
            self.report(DSH2254.at(
                self.peek().span,
                "this file has no `Shader`, `ShaderFunction` or other block",
            ));
        }
    }

    /// Whether what is next is an import, or a slip for one.
    fn may_be_at_import(&self) -> bool {
        let is_path = |token: Token| matches!(token.kind, Kind::Text | Kind::SingleQuoted);
        let is_include = self.peek().kind == Kind::Directive
            && split_word(&self.source(self.peek().span)[1..]).0 == "include";
        is_include
            || self.word().eq_ignore_ascii_case("import")
            || is_path(self.peek())
            || is_path(self.ahead(1))
    }

    fn item(&mut self) {
        let (token, word) = (self.peek(), self.word());
        let is_block = BLOCK_WORDS.contains(&word);
        let is_legacy = is_block || self.file_kind == FileKind::Legacy;
        self.dialect = if is_legacy { Dialect::Legacy } else { Dialect::Modern };
        let looks_modern =
            matches!(token.kind, Kind::Keyword(_)) || self.ahead(1).kind == Kind::Word;
        match self.file_kind {
            _ if word == "import" || is_legacy && word.eq_ignore_ascii_case("import") => {
                self.import()
            }
            FileKind::Source if is_block => {
                let error = DSH3222.at(token.span, format!("`{word}` is 1.x syntax"));
                self.fail(error.note("it belongs in a `.dsm`, `.dsf` or `.dsh`"));
            }
            _ if is_block => self.block_item(),
            FileKind::Legacy if looks_modern && !word.is_empty() => {
                let error = DSH2248.at(token.span, "this is not a 1.x block");
                self.fail(error.note("2.x declarations belong in a `.dss` or a `.dsh`"));
            }
            FileKind::Legacy => self.expected(&DSH2240, "a block such as `Shader` or `Function`"),
            _ if token.kind == Kind::Directive => self.directive(),
            _ if word.is_empty() => self.expected(&DSH3200, "a declaration"),
            _ => self.declaration(),
        }
    }

    fn import(&mut self) {
        let word = self.advance().span;
        if self.source(word) != "import" {
            self.report(DSH2253.at(word, "write `import` in lower case"));
        }
        let token = self.peek();
        if !matches!(token.kind, Kind::Text | Kind::SingleQuoted) {
            let code = if self.file_kind == FileKind::Source { &DSH3203 } else { &DSH2252 };
            return self.expected(code, "a path in quotes");
        }
        self.advance();
        let path = unquote(self.source(token.span));
        let names_root = path.split_once(':').is_some_and(|(root, _)| root.len() > 1);
        if FileKind::of(&path) == Some(FileKind::Legacy) && self.file_kind != FileKind::Source {
            let error = DSH2252.at(token.span, "only a `.dsh` header can be imported");
            self.report(error.note("call another file's function through a `VirtualFunction`"));
        } else if names_root {
            self.report(
                DSH2252.at(token.span, "an import can't name a root; start the path with `/`"),
            );
        } else {
            self.imports.push(Import { path, span: token.span });
        }
        if self.file_kind == FileKind::Source {
            self.expect_semicolon(&DSH3216);
        }
    }

    /// The `///` block above the next token. Text before the first `@` has the key `""`.
    fn directives(&mut self) -> Entries {
        let lines = &self.input.documentation;
        let first = lines.partition_point(|line| line.0 < self.position);
        let lines: Vec<Span> =
            lines[first..].iter().take_while(|l| l.0 == self.position).map(|l| l.1).collect();
        let mut entries = Entries::default();
        for line in lines {
            let text = self.source(line);
            let mut starts = vec![0];
            for (at, _) in text
                .match_indices('@')
                .filter(|(at, _)| *at == 0 || text[..*at].ends_with([' ', '\t']))
            {
                if word_length(&text.as_bytes()[at + 1..]) > 0 {
                    starts.push(at);
                } else {
                    self.report(DSH3220.at(
                        line.slice(at, 1),
                        "no directive follows this `@`; it is kept as text",
                    ));
                }
            }
            for (part, &start) in starts.iter().enumerate() {
                let piece = text[start..*starts.get(part + 1).unwrap_or(&text.len())].trim_end();
                let (key, value) =
                    if part == 0 { ("", piece.trim_start()) } else { split_word(&piece[1..]) };
                if !piece.is_empty() {
                    entries.push(&key.to_ascii_lowercase(), value, line.slice(start, piece.len()));
                }
            }
        }
        entries
    }

    /// The keywords before a declaration, as one.
    fn linkage(&mut self) -> Option<Keyword> {
        use Keyword::{Const, Export, Extern, Static, Uniform};
        let mut linkage = None;
        while let Kind::Keyword(keyword @ (Uniform | Static | Const | Export | Extern)) =
            self.peek().kind
        {
            let span = self.advance().span;
            if linkage.is_some()
                && !matches!((linkage, keyword), (Some(Static), Const) | (Some(Const), Static))
            {
                let message =
                    format!("`{}` doesn't go with the keyword before it", self.source(span));
                self.report(DSH3213.at(span, message));
            }
            linkage = if linkage == Some(Const) { linkage } else { Some(keyword) };
        }
        linkage
    }

    fn declaration(&mut self) {
        let (start, directives) = (self.peek().span, self.directives());
        if self.eat_keyword(Keyword::Struct) {
            return self.structure(start);
        }
        if matches!(self.word(), "buffer" | "pass") && self.ahead(2).kind == Kind::Mark(b':') {
            return self.fail(
                DSH3310.at(start, "this belongs in a `.dsp` pipeline, which is not supported"),
            );
        }
        let linkage = self.linkage();
        let Some(ty) = self.name(&DSH3204, "a type") else { return };
        let is_function = self.ahead(1).kind == Kind::Mark(b'(');
        let fits = match linkage {
            Some(Keyword::Export | Keyword::Extern) => is_function,
            Some(Keyword::Uniform | Keyword::Const) => !is_function,
            _ => true,
        };
        if !fits {
            let what = if is_function { "a function" } else { "a variable" };
            self.report(DSH3213.at(start, format!("{what} can't be `{}`", self.source(start))));
        }
        if is_function {
            return self.function(start, linkage, ty, directives);
        }
        for variable in self.declarators(ty, &DSH3205) {
            let storage = match linkage {
                Some(Keyword::Uniform) => Storage::Uniform,
                Some(Keyword::Const) => Storage::Constant,
                _ => Storage::Missing,
            };
            self.add_global(variable, storage, directives.clone());
        }
        self.expect_semicolon(&DSH3216);
    }

    pub fn add_global(&mut self, variable: Variable, storage: Storage, directives: Entries) {
        let global =
            Global { variable, storage, directives, dialect: self.dialect, region: self.region };
        self.tree.items.push(Item::Global(self.tree.globals.push(global)));
    }

    /// Adds a function that starts at `start` and has been read to its end.
    pub fn add_function(
        &mut self,
        start: Span,
        name: Name,
        parameters: Vec<Parameter>,
        body: Body,
    ) -> &mut Function {
        let id = self.tree.functions.push(Function {
            name,
            result: None,
            parameters,
            body,
            is_exported: false,
            directives: Entries::default(),
            dialect: self.dialect,
            block: None,
            region: self.region,
            span: self.since(start),
            is_damaged: false,
        });
        self.tree.items.push(Item::Function(id));
        &mut self.tree.functions[id]
    }

    fn structure(&mut self, start: Span) {
        let Some(name) = self.name(&DSH3205, "a name") else { return };
        let mut fields = Vec::new();
        self.braced(&DSH3217, |parser| {
            let Some(ty) = parser.name(&DSH3204, "a field's type") else { return };
            fields.extend(parser.declarators(ty, &DSH3205));
            parser.expect_semicolon(&DSH3216);
        });
        if !self.is_lost {
            self.expect_semicolon(&DSH3216);
        }
        let id = self.tree.structs.push(Struct { name, fields, span: self.since(start) });
        self.tree.items.push(Item::Struct(id));
    }

    fn parameter(&mut self) -> Option<Parameter> {
        self.eat_keyword(Keyword::Const);
        let directions = [
            (Keyword::In, Direction::In),
            (Keyword::Out, Direction::Out),
            (Keyword::InOut, Direction::InOut),
        ];
        let direction = directions.into_iter().find(|(keyword, _)| self.eat_keyword(*keyword));
        let direction = direction.map_or(Direction::In, |(_, direction)| direction);
        let (ty, name) =
            (self.name(&DSH3204, "a parameter's type")?, self.name(&DSH3205, "a name")?);
        let variable = self.declarator(ty, name);
        if variable.value.is_some() && direction != Direction::In {
            self.report(DSH3214.at(name.span, "only an input can have a default"));
        }
        Some(Parameter::new(variable, direction))
    }

    fn function(
        &mut self,
        start: Span,
        linkage: Option<Keyword>,
        result: Name,
        directives: Entries,
    ) {
        let Some(name) = self.name(&DSH3205, "a name") else { return };
        self.advance();
        let mut parameters = Vec::new();
        if self.word() == "void" && self.ahead(1).kind == Kind::Mark(b')') {
            self.advance();
        }
        while !self.at(b')')
            && !self.is_lost
            && (parameters.is_empty() || self.expect(b',', &DSH3218))
        {
            parameters.extend(self.parameter());
        }
        if self.is_lost || !self.expect(b')', &DSH3218) {
            return;
        }
        self.describe_parameters(&mut parameters, &directives);
        let (is_exported, is_extern) =
            (linkage == Some(Keyword::Export), linkage == Some(Keyword::Extern));
        if is_exported && self.file_kind == FileKind::Header {
            self.report(DSH3210.at(start, "a header can't `export`; only a `.dss` builds assets"));
        }
        match (is_extern, self.at(b';')) {
            (true, false) if self.at(b'{') => {
                self.report(DSH3207.at(name.span, "an `extern` function has no body"))
            }
            (false, true) => self
                .report(DSH3208.at(name.span, "only an `extern` function can go without a body")),
            _ => {}
        }
        let (body, is_damaged) = match self.peek().kind {
            Kind::Mark(b';') => (Body::Extern, false),
            Kind::Hlsl => (Body::Hlsl(self.hlsl_body(true)), false),
            _ => {
                let (statements, is_damaged) = self.body(&DSH3206);
                (Body::Statements(statements), is_damaged)
            }
        };
        let result = Some(result).filter(|result| self.source(result.span) != "void");
        let function = self.add_function(start, name, parameters, body);
        (function.result, function.is_exported) = (result, is_exported);
        (function.directives, function.is_damaged) = (directives, is_damaged);
    }

    /// Hands `@param` and `@static` on to the parameters that they name.
    fn describe_parameters(&mut self, parameters: &mut [Parameter], directives: &Entries) {
        for entry in directives.0.iter().filter(|entry| matches!(&*entry.key, "param" | "static")) {
            let (name, text) = split_word(&entry.value);
            match parameters.iter_mut().find(|p| self.source(p.variable.name.span) == name) {
                Some(parameter) if entry.key == "static" => parameter.is_static = true,
                Some(parameter) => parameter.description = Some(text.into()),
                None if name == "Result" => {}
                None => {
                    self.report(DSH7225.at(entry.span, format!("there is no parameter `{name}`")))
                }
            }
        }
    }
}

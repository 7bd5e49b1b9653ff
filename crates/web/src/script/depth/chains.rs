//! How deep a syntax tree is where the parser made it in a loop, as for `a + b + …` and `a.b.c…`.

use oxc_ast::ast::{Expression, Program, TSImportTypeQualifier, TSType, TSTypeName};
use oxc_ast_visit::{Visit, walk};

/// A node inside more than this many is put off, so that this walk needs little stack itself.
const DEEPEST_WALK: usize = 32;

#[derive(Clone, Copy)]
enum Link<'a> {
    Expression(&'a Expression<'a>),
    Type(&'a TSType<'a>),
    TypeName(&'a TSTypeName<'a>),
    Qualifier(&'a TSImportTypeQualifier<'a>),
}

#[derive(Default)]
struct Probe<'a> {
    depth: usize,
    /// The depth at which the walk in hand began.
    start: usize,
    deepest: usize,
    put_off: Vec<(Link<'a>, usize)>,
}

/// The most expressions and types that lie one inside another.
pub fn longest_chain(program: &Program) -> usize {
    let mut probe = Probe::default();
    probe.visit_program(program);
    while let Some((link, depth)) = probe.put_off.pop() {
        (probe.depth, probe.start) = (depth, depth);
        probe.enter(link);
    }
    probe.deepest
}

impl<'a> Probe<'a> {
    fn enter(&mut self, link: Link<'a>) {
        if self.depth - self.start == DEEPEST_WALK {
            return self.put_off.push((link, self.depth));
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        match link {
            Link::Expression(it) => walk::walk_expression(self, it),
            Link::Type(it) => walk::walk_ts_type(self, it),
            Link::TypeName(it) => walk::walk_ts_type_name(self, it),
            Link::Qualifier(it) => walk::walk_ts_import_type_qualifier(self, it),
        }
        self.depth -= 1;
    }
}

impl<'a> Visit<'a> for Probe<'a> {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        self.enter(Link::Expression(self.alloc(it)));
    }

    fn visit_ts_type(&mut self, it: &TSType<'a>) {
        self.enter(Link::Type(self.alloc(it)));
    }

    fn visit_ts_type_name(&mut self, it: &TSTypeName<'a>) {
        self.enter(Link::TypeName(self.alloc(it)));
    }

    fn visit_ts_import_type_qualifier(&mut self, it: &TSImportTypeQualifier<'a>) {
        self.enter(Link::Qualifier(self.alloc(it)));
    }
}

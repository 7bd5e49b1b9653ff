//! Checks the tree and builds its graphs, in one walk.
//!
//! The walk runs the source: a variable holds the wire of its current value, a helper is
//! entered at each call, a loop goes round, and both arms of an `if` run and are merged. Code
//! that doesn't run this way, such as a helper that nothing calls, gets a *dry* run: the same
//! walk, which checks names and types and leaves nothing behind.

mod assets;
mod assign;
mod branches;
mod calls;
mod constructors;
mod convert;
mod cursor;
mod custom;
mod editor;
mod expressions;
mod functions;
mod globals;
mod hlsl_calls;
mod intrinsics;
mod items;
mod legacy_calls;
mod materials;
mod members;
mod node_outputs;
mod nodes;
mod operators;
mod properties;
mod scope;
mod settings;
mod statements;
mod textures;
mod value;

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use swizzle_core::index::Index;
use swizzle_core::{Arena, Code, Diagnostic, Edit, FileId, Id, SourceMap, Span, Symbol};
use swizzle_core::{limits, nearest_name};
use swizzle_graph::{Builder, NodeId, RegionId, Vector};

use crate::codes::*;
use crate::syntax::tree::*;
use crate::types::Type;
use crate::{Options, Output};
pub use cursor::built_in_names;
use items::FunctionType;
use scope::{Frame, Scopes};
use value::Value;

/// How deep expressions, statements and inlined calls may be, all together.
const DEEPEST: usize = 16 * limits::NESTING;
const DEEP_STACK_BYTES: usize = 64 << 20;
/// The depth that any thread's stack has room for. A level takes up to 4 KiB.
const SHALLOW: usize = 100;
/// The work that inlining and unrolling may add, in expressions and statements.
const MOST_STEPS: usize = 6_000_000;
/// The most parameters, arguments or fields: names in these lists are looked for one by one.
const LONGEST_LIST: usize = 1024;
/// Near names are looked for until there are this many diagnostics.
const MOST_SUGGESTIONS: usize = 100;

struct Binder<'a> {
    tree: &'a Tree,
    sources: &'a SourceMap,
    options: &'a Options<'a>,
    output: Output,
    reported: FxHashSet<(Span, &'static str)>,
    /// What each symbol names at file scope.
    items: Vec<Option<Item>>,
    function_types: Vec<Rc<FunctionType>>,
    field_types: Vec<Rc<[Type]>>,
    arrays: Arena<(Type, usize)>,
    /// The globals that are plain constants, which need working out only once.
    constants: FxHashMap<GlobalId, (Vector, Type)>,
    read_globals: FxHashSet<GlobalId>,
    /// For each global, the number of uniforms that are declared before it.
    uniform_order: Vec<i64>,
    custom: custom::Cache,
    /// The exported functions that each exported function calls.
    asset_calls: FxHashMap<FunctionId, FxHashSet<FunctionId>>,
    called_assets: FxHashSet<FunctionId>,
    work: Work,
    scopes: Scopes,
    frame: Frame,
    /// The functions that are running, outermost first.
    running: Vec<FunctionId>,
    is_dry: bool,
    /// Whether what goes wrong now may follow from a syntax error.
    is_muted: bool,
    /// Whether a node or an attribute that the catalog lacks has been named.
    meets_other_engine: bool,
    depth: usize,
    deepest: usize,
    is_too_deep: bool,
    steps_left: usize,
    is_over_limit: bool,
}

/// What belongs to the one graph that is being built.
#[derive(Default)]
struct Work {
    graph: Builder,
    globals: FxHashMap<GlobalId, Value>,
    regions: FxHashMap<Id<Region>, RegionId>,
    /// The names that the source places by hand, with the node that each last held.
    placed: FxHashMap<Symbol, ([i32; 2], Option<NodeId>)>,
}

/// `found` are the diagnostics so far. A source that turns out to be unusually deep is started over
/// on a thread with a large stack. Where there are no threads, it is refused as too deep.
pub fn bind(
    tree: &Tree,
    sources: &SourceMap,
    root: FileId,
    options: &Options,
    found: &[Diagnostic],
) -> Output {
    let attempt = |deepest| attempt(tree, sources, root, options, found.to_vec(), deepest);
    let (output, is_too_deep) = attempt(SHALLOW);
    if !is_too_deep {
        return output;
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK_BYTES);
        match thread.spawn_scoped(scope, || attempt(DEEPEST).0) {
            Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            Err(_) => output,
        }
    })
}

/// Also says whether it gave up at the depth `deepest`.
fn attempt(
    tree: &Tree,
    sources: &SourceMap,
    root: FileId,
    options: &Options,
    diagnostics: Vec<Diagnostic>,
    deepest: usize,
) -> (Output, bool) {
    let mut binder = Binder {
        tree,
        sources,
        options,
        output: Output { diagnostics, index: options.cursor.map(Index::at), ..Output::default() },
        reported: FxHashSet::default(),
        items: vec![None; tree.names.len()],
        function_types: Vec::new(),
        field_types: Vec::new(),
        arrays: Arena::default(),
        constants: FxHashMap::default(),
        read_globals: FxHashSet::default(),
        uniform_order: vec![0; tree.globals.len()],
        custom: custom::Cache::default(),
        asset_calls: FxHashMap::default(),
        called_assets: FxHashSet::default(),
        work: Work::default(),
        scopes: Scopes::new(tree.names.len()),
        frame: Frame::default(),
        running: Vec::new(),
        is_dry: true,
        is_muted: tree.damage.is_total,
        meets_other_engine: false,
        depth: 0,
        deepest,
        is_too_deep: false,
        steps_left: MOST_STEPS + 4 * tree.expressions.len(),
        is_over_limit: false,
    };
    binder.check_items();
    binder.build_assets(sources[root].span());
    binder.finish_index();
    (binder.output, binder.is_too_deep)
}

impl<'a> Binder<'a> {
    fn text(&self, symbol: Symbol) -> &'a str {
        &self.tree.names[symbol]
    }

    fn expr(&self, id: ExprId) -> &'a Expr {
        &self.tree.expressions[id]
    }

    fn span(&self, id: ExprId) -> Span {
        self.expr(id).span
    }

    fn is_legacy(&self) -> bool {
        self.frame.dialect == Dialect::Legacy
    }

    /// Reports once, however often the code runs.
    fn report(&mut self, diagnostic: Diagnostic) {
        let is_quiet =
            self.is_muted || self.is_over_limit || self.tree.damage.covers(diagnostic.span);
        if !is_quiet && self.reported.insert((diagnostic.span, diagnostic.code.id)) {
            crate::codes::add(&mut self.output.diagnostics, diagnostic);
        }
    }

    fn error(&mut self, diagnostic: Diagnostic) -> Value {
        self.report(diagnostic);
        Value::Error
    }

    fn refuse<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.report(diagnostic);
        None
    }

    /// Reports what is wrong only if the code really runs.
    fn error_if_run(&mut self, diagnostic: Diagnostic) -> Value {
        if self.is_dry { Value::Error } else { self.error(diagnostic) }
    }

    /// Reports something that a statement with a syntax error may have been meant to provide.
    fn missing(&mut self, diagnostic: Diagnostic) -> Value {
        if self.frame.is_damaged { Value::Error } else { self.error(diagnostic) }
    }

    /// Whether a declaration with a syntax error may have been meant to give `name` its meaning.
    fn is_lost_name(&self, name: Name) -> bool {
        self.tree.damage.may_declare(self.text(name.symbol))
    }

    /// Offers the candidate that the name at `error`'s span is most likely a slip for.
    fn suggesting<'n>(
        &self,
        error: Diagnostic,
        name: &str,
        candidates: impl IntoIterator<Item = &'n str>,
    ) -> Diagnostic {
        let is_worth_it = self.output.diagnostics.len() < MOST_SUGGESTIONS
            && !self.is_muted
            && !self.reported.contains(&(error.span, error.code.id));
        match is_worth_it.then(|| nearest_name(name, candidates)).flatten() {
            Some(near) => match self.respelling(error.span, name, near) {
                Some(edit) => error.suggest(format!("did you mean `{near}`?"), [edit]),
                None => error.note(format!("did you mean `{near}`?")),
            },
            None => error,
        }
    }

    /// The edit that puts `new` for the `old` in `span`, if it is written there.
    fn respelling(&self, span: Span, old: &str, new: &str) -> Option<Edit> {
        let written = self.sources.text(span);
        let at = if written.starts_with(old) { 0 } else { written.rfind(old)? };
        Some(Edit::new(span.slice(at, old.len()), new))
    }

    /// Accepts a 1.x spelling, with a warning that offers the exact one.
    fn tolerate(&mut self, code: &'static Code, span: Span, written: &str, exact: &str) {
        let warning = code.at(span, format!("`{written}` is read as `{exact}`"));
        self.report(match self.respelling(span, written, exact) {
            Some(edit) => warning.fix(format!("write `{exact}`"), [edit]),
            None => warning,
        });
    }

    /// The position of the candidate with the spelling `name`, or in 1.x that spelling in
    /// another case.
    fn find_named<'n, I: IntoIterator<Item = &'n str>>(
        &mut self,
        candidates: impl Iterator<Item = I> + Clone,
        (name, span): (&str, Span),
        case_code: &'static Code,
    ) -> Option<usize> {
        let mut spellings = candidates
            .clone()
            .enumerate()
            .flat_map(|(i, all)| all.into_iter().map(move |s| (i, s)));
        let exact =
            candidates.into_iter().position(|all| all.into_iter().any(|known| known == name));
        if exact.is_some() || !self.is_legacy() {
            return exact;
        }
        let (position, exact) = spellings.find(|(_, known)| known.eq_ignore_ascii_case(name))?;
        self.tolerate(case_code, span, name, exact);
        Some(position)
    }

    /// Counts a step of work one level deeper. `false` past a limit, and from then on.
    fn enter(&mut self, span: Span) -> bool {
        let has_room = self.has_room(span);
        if has_room {
            (self.depth, self.steps_left) = (self.depth + 1, self.steps_left - 1);
        }
        has_room
    }

    fn has_room(&mut self, span: Span) -> bool {
        let graph_size = self.work.graph.graph().nodes.len();
        let excess = match () {
            _ if self.is_over_limit => return false,
            _ if self.depth >= self.deepest => {
                "this is nested too deeply, counting the calls that lead here"
            }
            _ if graph_size > limits::GRAPH_NODES => "this graph has more than 1 million nodes",
            _ if self.steps_left == 0 => {
                "inlining and unrolling this takes more than 6 million steps"
            }
            _ => return true,
        };
        self.is_too_deep = self.depth >= self.deepest;
        self.stop(span, excess.into());
        false
    }

    fn stop(&mut self, span: Span, excess: String) {
        if !std::mem::replace(&mut self.is_over_limit, true) {
            self.output.diagnostics.push(LIMIT.at(span, excess));
        }
    }

    /// Checks the length of a list of `what`. `false` past any limit.
    fn is_short(&mut self, length: usize, what: &str, span: Span) -> bool {
        if length > LONGEST_LIST {
            self.stop(span, format!("this has more than {LONGEST_LIST} {what}"));
        }
        !self.is_over_limit
    }

    /// Counts work that is not an expression or a statement.
    fn charge(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
    }

    /// Sends new nodes to a region of the source.
    fn enter_region(&mut self, region: Option<Id<Region>>) {
        let Some(id) = region else { return self.work.graph.region = None };
        if !self.work.regions.contains_key(&id) {
            self.enter_region(self.tree.regions[id].parent);
            let made = self
                .work
                .graph
                .add_region(self.tree.regions[id].name.clone(), self.work.graph.region);
            self.work.regions.insert(id, made);
        }
        self.work.graph.region = Some(self.work.regions[&id]);
    }

    /// Notes that a name holds a value, for the sake of `Layout`.
    fn note_placed(&mut self, name: Symbol, value: &Value) {
        if !self.is_dry
            && let Some(placed) = self.work.placed.get_mut(&name)
        {
            placed.1 = value.wire().map(|wire| wire.node).or(placed.1);
        }
    }
}

#[cfg(test)]
mod tests {
    use swizzle_core::{MemoryIncluder, Origin};

    use super::*;

    /// The codes that `text` gets on the caller's own stack, and whether it wants a larger one.
    fn without_thread(text: &str) -> (Vec<&'static str>, bool) {
        let header = include_str!("../../../../examples/dreamshader/Shared/Noise.dsh");
        let includer = MemoryIncluder(&[("Shared/Noise.dsh", header)]);
        let (mut sources, options, mut found) = (SourceMap::default(), Options::default(), vec![]);
        let root = sources.add("a.dss", text, Origin::Root);
        let tree = crate::syntax::load(&mut sources, root, &options, &includer, &mut found);
        let (output, is_too_deep) = attempt(&tree, &sources, root, &options, found, SHALLOW);
        (output.diagnostics.iter().map(|it| it.code.id).collect(), is_too_deep)
    }

    #[test]
    fn only_a_deep_source_wants_a_thread_and_is_refused_without_one() {
        let clouds = include_str!("../../../../examples/dreamshader/MF_Clouds.dss");
        assert_eq!(without_thread(clouds), (vec![], false));
        let deep = format!("export float F(float x) {{ return {}x; }}", "- ".repeat(SHALLOW));
        assert_eq!(without_thread(&deep), (vec!["dream-limit"], true));
    }
}

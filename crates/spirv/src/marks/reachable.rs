//! The code that `main` can reach, as flat lists: its expressions, its stores and its returns.

use rustc_hash::FxHashMap;
use swizzle_core::{Arena, Id};
use swizzle_glsl::builtins::Role;
use swizzle_glsl::{
    Direction, ExprId, ExprKind, FunctionId, Module, StmtId, StmtKind, Storage, StructId, Type,
    VariableId,
};

pub type ObjectId = Id<Object>;

/// Memory that is told apart from other memory. Elements and lanes count as their array or vector.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Object {
    Variable(VariableId),
    /// Whatever the buffer references to this block point to.
    Referenced(StructId),
    Member(ObjectId, u32),
}

/// `target` gets a value that is computed by `source`.
pub struct Store {
    pub target: ObjectId,
    pub source: ExprId,
}

#[derive(Default)]
pub struct Reachable {
    /// In the order of the module: an operand comes before its user.
    pub expressions: Vec<ExprId>,
    pub stores: Vec<Store>,
    pub returns: Vec<(FunctionId, ExprId)>,
    /// A whole comes before its members.
    pub objects: Arena<Object>,
    /// Each use of an object, by the expression that ends the chain of members and indices.
    pub uses: Vec<(ExprId, ObjectId)>,
    object_ids: FxHashMap<Object, ObjectId>,
    /// By expression.
    named_objects: Vec<Option<ObjectId>>,
    skips_dead_branches: bool,
}

/// What is still to be looked at. Chains of any length forbid recursion.
enum Unvisited {
    Function(FunctionId),
    Statement(FunctionId, StmtId),
    Declaration(VariableId),
    Expression(ExprId),
}

impl Reachable {
    pub fn new(module: &Module) -> Reachable {
        Reachable::default().filled(module)
    }

    /// Without the arms of `if` and `?:` that a constant condition rules out.
    pub fn without_dead_branches(module: &Module) -> Reachable {
        Reachable { skips_dead_branches: true, ..Reachable::default() }.filled(module)
    }

    fn filled(mut self, module: &Module) -> Reachable {
        self.find_expressions(module);
        self.find_uses(module);
        self.find_stores(module);
        self
    }

    /// The value of `condition`, if the other arm is to be skipped.
    fn decided(&self, module: &Module, condition: ExprId) -> Option<bool> {
        match module[condition].kind {
            ExprKind::Constant { value, .. } if self.skips_dead_branches => {
                Some(module.constant(value, module[condition].ty)[0].to_bool())
            }
            _ => None,
        }
    }

    /// The object that `expr` is, or is an element or some lanes of.
    pub fn object_of(&self, expr: ExprId) -> Option<ObjectId> {
        self.named_objects[expr.index()]
    }

    /// `None` for a variable that the code never names.
    pub fn object_of_variable(&self, variable: VariableId) -> Option<ObjectId> {
        self.object_ids.get(&Object::Variable(variable)).copied()
    }

    fn object(&mut self, object: Object) -> ObjectId {
        *self.object_ids.entry(object).or_insert_with(|| self.objects.push(object))
    }

    fn find_expressions(&mut self, module: &Module) {
        let mut is_called = vec![false; module.functions.len()];
        let mut is_run = vec![false; module.expressions.len()];
        let mut open = Vec::from_iter(module.main.map(Unvisited::Function));
        open.extend(module.globals.iter().map(|global| Unvisited::Declaration(global.variable)));
        while let Some(next) = open.pop() {
            match next {
                Unvisited::Function(id) if !is_called[id.index()] => {
                    is_called[id.index()] = true;
                    open.extend(module[id].body.map(|body| Unvisited::Statement(id, body)));
                }
                Unvisited::Statement(function, id) => {
                    self.open_statement(module, function, id, &mut open)
                }
                Unvisited::Declaration(variable) => {
                    if let Some(source) = module[variable].initializer {
                        let target = self.object(Object::Variable(variable));
                        self.stores.push(Store { target, source });
                        open.push(Unvisited::Expression(source));
                    }
                }
                Unvisited::Expression(id) if !is_run[id.index()] => {
                    is_run[id.index()] = true;
                    if let ExprKind::Conditional { condition, arms } = module[id].kind
                        && let Some(holds) = self.decided(module, condition)
                    {
                        open.push(Unvisited::Expression(module[arms][usize::from(!holds)]));
                        continue;
                    }
                    open.extend(module.operands(id).map(Unvisited::Expression));
                    if let ExprKind::Call { function, .. } = module[id].kind {
                        open.push(Unvisited::Function(function));
                    }
                }
                Unvisited::Function(_) | Unvisited::Expression(_) => {}
            }
        }
        self.expressions = module.expressions.ids().filter(|id| is_run[id.index()]).collect();
    }

    fn open_statement(
        &mut self,
        module: &Module,
        function: FunctionId,
        statement: StmtId,
        open: &mut Vec<Unvisited>,
    ) {
        let inner = |statement: StmtId| Unvisited::Statement(function, statement);
        match module[statement].kind {
            StmtKind::Block(list) => open.extend(module[list].iter().copied().map(inner)),
            StmtKind::Declare(variable) => open.push(Unvisited::Declaration(variable)),
            StmtKind::Expr(expr) => open.push(Unvisited::Expression(expr)),
            StmtKind::If { condition, then, otherwise, .. } => {
                open.push(Unvisited::Expression(condition));
                match self.decided(module, condition) {
                    Some(true) => open.push(inner(then)),
                    Some(false) => open.extend(otherwise.map(inner)),
                    None => open.extend([then].into_iter().chain(otherwise).map(inner)),
                }
            }
            StmtKind::Loop { condition, step, body, .. } => {
                open.extend(condition.into_iter().chain(step).map(Unvisited::Expression));
                open.push(inner(body));
            }
            StmtKind::Switch { selector, body, .. } => {
                open.push(Unvisited::Expression(selector));
                open.extend(module[body].iter().copied().map(inner));
            }
            StmtKind::Return(Some(value)) => {
                self.returns.push((function, value));
                open.push(Unvisited::Expression(value));
            }
            StmtKind::Return(None) | StmtKind::Label(_) | StmtKind::Jump(_) => {}
        }
    }

    fn find_uses(&mut self, module: &Module) {
        self.named_objects = vec![None; module.expressions.len()];
        let mut is_picked_from = vec![false; module.expressions.len()];
        for position in 0..self.expressions.len() {
            let expr = self.expressions[position];
            let kind = module[expr].kind;
            self.named_objects[expr.index()] = match (kind, module[expr].ty) {
                (ExprKind::Variable(variable), _) => Some(self.object(Object::Variable(variable))),
                (ExprKind::Dereference(_), Type::Struct(block)) => {
                    Some(self.object(Object::Referenced(block)))
                }
                (ExprKind::Member { base, index }, _) => {
                    self.object_of(base).map(|whole| self.object(Object::Member(whole, index)))
                }
                _ => kind.whole().and_then(|whole| self.object_of(whole)),
            };
            if let Some(whole) = kind.whole() {
                is_picked_from[whole.index()] = true;
            }
        }
        let ends = self.expressions.iter().filter(|expr| !is_picked_from[expr.index()]);
        self.uses = ends.filter_map(|&expr| Some((expr, self.object_of(expr)?))).collect();
    }

    /// What a call leaves in an `out` argument counts as computed by the whole call.
    fn find_stores(&mut self, module: &Module) {
        let mut store = |target: ExprId, source: ExprId| {
            let target = self.named_objects[target.index()];
            self.stores.extend(target.map(|target| Store { target, source }));
        };
        for &expr in &self.expressions {
            match module[expr].kind {
                ExprKind::Assign { op: None, target, value } => store(target, value),
                ExprKind::Assign { target, .. } | ExprKind::Step { target, .. } => {
                    store(target, expr)
                }
                ExprKind::Call { function, arguments } => {
                    for (&parameter, &argument) in
                        module[function].parameters.iter().zip(&module[arguments])
                    {
                        if module[parameter].storage != Storage::Parameter(Direction::In) {
                            store(argument, expr);
                        }
                    }
                }
                ExprKind::Builtin { overload, arguments } => {
                    for (parameter, &argument) in
                        module[overload].parameters.iter().zip(&module[arguments])
                    {
                        if matches!(parameter.role, Role::Out | Role::Memory) {
                            store(argument, expr);
                        }
                    }
                }
                _ => {}
            }
        }
    }
}

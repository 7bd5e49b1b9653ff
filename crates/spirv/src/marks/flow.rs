//! A graph along which a mark spreads, in time linear in its size.
//!
//! It ignores the order of statements: a store may be seen by every use of its object.

use swizzle_glsl::{ExprId, FunctionId, Module};

use super::reachable::{Object, ObjectId, Reachable};

#[derive(Clone, Copy)]
pub enum Node {
    Expression(ExprId),
    /// What the function returns.
    Result(FunctionId),
    /// Everything in the object has the mark.
    AllOf(ObjectId),
    /// Something in the object has the mark.
    SomeOf(ObjectId),
}

/// How a node has the mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    Unmarked,
    /// Through an argument. One call's argument says nothing of another call's result.
    InSomeCalls,
    Always,
}

#[derive(Clone, Copy)]
pub enum Edge {
    WithinFunction,
    IntoCallee,
    OutOfCallee,
    /// A global outlasts the call that stores to it.
    IntoGlobal,
}

impl Edge {
    fn carry(self, extent: Extent) -> Extent {
        match (self, extent) {
            (Edge::IntoCallee, _) => Extent::InSomeCalls,
            (Edge::OutOfCallee, Extent::InSomeCalls) => Extent::Unmarked,
            (Edge::IntoGlobal, _) => Extent::Always,
            _ => extent,
        }
    }
}

/// An edge in the list of those that leave one node.
struct Link {
    edge: Edge,
    to: u32,
    next: Option<u32>,
}

pub struct Flow {
    /// The positions at which the nodes of functions and of objects start, after the expressions'.
    first_result: usize,
    first_object: usize,
    /// By position.
    extents: Vec<Extent>,
    first_links: Vec<Option<u32>>,
    links: Vec<Link>,
    /// The marked nodes whose edges are still to be followed.
    open: Vec<usize>,
}

impl Flow {
    /// A graph in which a mark passes between an object and its members, but not between two members.
    pub fn new(module: &Module, code: &Reachable) -> Flow {
        let first_result = module.expressions.len();
        let first_object = first_result + module.functions.len();
        let count = first_object + 2 * code.objects.len();
        let mut flow = Flow {
            first_result,
            first_object,
            extents: vec![Extent::Unmarked; count],
            first_links: vec![None; count],
            links: Vec::new(),
            open: Vec::new(),
        };
        for (id, &object) in code.objects.iter() {
            flow.connect(Node::AllOf(id), Node::SomeOf(id));
            if let Object::Member(whole, _) = object {
                flow.connect(Node::AllOf(whole), Node::AllOf(id));
                flow.connect(Node::SomeOf(id), Node::SomeOf(whole));
            }
        }
        flow
    }

    fn position(&self, node: Node) -> usize {
        match node {
            Node::Expression(expr) => expr.index(),
            Node::Result(function) => self.first_result + function.index(),
            Node::AllOf(object) => self.first_object + 2 * object.index(),
            Node::SomeOf(object) => self.first_object + 2 * object.index() + 1,
        }
    }

    pub fn connect(&mut self, from: Node, to: Node) {
        self.connect_by(Edge::WithinFunction, from, to);
    }

    pub fn connect_by(&mut self, edge: Edge, from: Node, to: Node) {
        let (from, to) = (self.position(from), self.position(to) as u32);
        let next = self.first_links[from].replace(self.links.len() as u32);
        self.links.push(Link { edge, to, next });
    }

    pub fn mark(&mut self, node: Node, extent: Extent) {
        self.raise(self.position(node), extent);
    }

    fn raise(&mut self, position: usize, extent: Extent) {
        if self.extents[position] < extent {
            self.extents[position] = extent;
            self.open.push(position);
        }
    }

    /// Follows the edges from all that is marked.
    pub fn spread(&mut self) {
        while let Some(position) = self.open.pop() {
            let mut link = self.first_links[position];
            while let Some(at) = link {
                let Link { edge, to, next } = self.links[at as usize];
                self.raise(to as usize, edge.carry(self.extents[position]));
                link = next;
            }
        }
    }

    pub fn is_marked(&self, node: Node) -> bool {
        self.extents[self.position(node)] != Extent::Unmarked
    }
}

//! The passes, and the order in which they run. Each is near-linear in its function.
//!
//! A pass returns whether it has left something for the others to do.

mod accesses;
mod arguments;
mod calls;
mod control_flow;
mod dead_code;
mod inline;
mod join_stores;
mod narrow;
mod private_globals;
mod promote;
mod shrink;
mod simplify;
mod split;
mod tighten;
mod unreachable;
mod unroll;

use calls::Functions;

use crate::function::Function;
use crate::id_map::Scratch;
use crate::module::Module;
use crate::{Options, verify};

/// A round that changes control flow or frees a variable is followed by another, up to this many.
const MOST_ROUNDS: usize = 5;

/// What every pass works with.
pub struct Context<'a> {
    pub module: &'a mut Module,
    pub scratch: Scratch,
    pub options: Options,
    /// How many words unrolling may still add to the module.
    pub room: usize,
}

/// Returns the functions that are still used, with the entry point first.
pub fn run(module: &mut Module, functions: Vec<Function>, options: Options) -> Vec<Function> {
    let room = unroll::room(module);
    let mut context = Context { module, scratch: Scratch::default(), options, room };
    let mut functions = Functions::new(functions);
    for function in functions.all_mut() {
        context.pass("unreachable", function, unreachable::remove_unreachable_blocks);
    }
    private_globals::settle_globals(&mut context, &mut functions);
    // Folding removes calls, so a function may be left with one for the second sweep to inline.
    for is_first_sweep in [true, false] {
        let mut waiting = functions.recount(context.module);
        if is_first_sweep {
            arguments::fix_constant_arguments(context.module, &mut functions, &waiting);
        }
        while let Some(id) = waiting.pop() {
            let Some(mut function) = functions.take(id) else { continue };
            let has_grown = context.pass("inline", &mut function, |context, function| {
                inline::inline_calls(context, function, &mut functions, &mut waiting)
            });
            if has_grown || !functions.is_optimized(id) {
                if id == context.module.facts.entry_point {
                    context.pass("localize", &mut function, |context, function| {
                        private_globals::localize_globals(context, function, &functions)
                    });
                }
                context.optimize(&mut function);
            }
            functions.put_back_optimized(context.module, function);
        }
    }
    functions.recount(context.module);
    let mut functions = functions.into_used();
    for function in &mut functions {
        context.pass("shrink", function, shrink::shrink_instructions);
        context.pass("tighten", function, tighten::tighten_control_flow);
    }
    shrink::share_constants(&mut context, &functions);
    functions
}

impl Context<'_> {
    fn optimize(&mut self, function: &mut Function) {
        for round in 1..=MOST_ROUNDS {
            self.pass("split", function, split::split_aggregates);
            self.pass("promote", function, promote::promote_variables);
            let mut is_open = self.pass("simplify", function, simplify::simplify);
            is_open |= self.pass("dead code", function, dead_code::remove_dead_code);
            is_open |= self.pass("control flow", function, control_flow::simplify_control_flow);
            if round < MOST_ROUNDS {
                is_open |= self.pass("unroll", function, unroll::unroll_loops);
            }
            if !is_open {
                break;
            }
        }
        let has_joined = self.pass("join stores", function, join_stores::join_stores);
        if self.pass("narrow", function, narrow::narrow_vectors) || has_joined {
            self.pass("simplify", function, simplify::simplify);
            self.pass("dead code", function, dead_code::remove_dead_code);
        }
    }

    fn pass(
        &mut self,
        name: &str,
        function: &mut Function,
        run: impl FnOnce(&mut Context, &mut Function) -> bool,
    ) -> bool {
        let is_open = run(self, function);
        if self.options.verifies {
            verify::assert_sound(self.module, function, name);
        }
        is_open
    }
}

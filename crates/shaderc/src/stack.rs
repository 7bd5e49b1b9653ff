//! Runs a compilation on a stack of its own, since the caller's may be a small one of a job system.
//!
//! The include callbacks run on the caller's stack all the same: runtimes such as Java's and Go's
//! check where the stack pointer is.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use swizzle_compiler::direct::{IncludeError, IncludeRequest, Includer};

use crate::include::{Answer, Callbacks, Question};

/// That of a main thread, which the limits on nesting are made for. Only touched pages take memory.
const STACK_BYTES: usize = 8 << 20;

/// The stacks that no compilation is using. A new one costs more than a small shader does.
#[derive(Default)]
pub struct Stacks(Mutex<Vec<DefaultStack>>);

struct Suspender<'a>(&'a Yielder<Answer, Question>);

impl Includer for Suspender<'_> {
    fn include(&self, request: IncludeRequest) -> Answer {
        self.0.suspend(request.into())
    }
}

impl Stacks {
    /// An error says why there is no result, such as a panic.
    pub fn run<T: 'static>(
        &self,
        callbacks: Option<Callbacks>,
        work: impl FnOnce(&dyn Includer) -> T + 'static,
    ) -> Result<T, String> {
        let idle = self.idle().pop();
        let stack = idle.map_or_else(|| DefaultStack::new(STACK_BYTES), Ok);
        let stack = stack.map_err(|error| format!("there is no memory for a stack: {error}"))?;
        let mut coroutine = Coroutine::with_stack(stack, |yielder, _| {
            catch_unwind(AssertUnwindSafe(|| work(&Suspender(yielder))))
        });
        // The first answer only starts it.
        let mut answer = Err(IncludeError::NotFound);
        let result = loop {
            match coroutine.resume(answer) {
                CoroutineResult::Yield(question) => answer = question.ask(callbacks),
                CoroutineResult::Return(result) => break result,
            }
        };
        self.idle().push(coroutine.into_stack());
        result.map_err(|panic| {
            let owned = panic.downcast_ref::<String>().map(String::as_str);
            let text = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            format!("the compiler has a bug: {text}")
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<DefaultStack>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

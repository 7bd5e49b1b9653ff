//! What each variable of the source has become.

use swizzle_glsl::VariableId;

use super::Place;

/// A module may have a million locals, so only those of the function in hand have a [`Place`].
pub struct Scope {
    /// For each variable, 0 or its position from 1: in `locals`, or negated in `globals`.
    slots: Vec<i32>,
    globals: Vec<Place>,
    locals: Vec<(VariableId, Place)>,
}

impl Scope {
    pub fn new(variables: usize) -> Scope {
        Scope { slots: vec![0; variables], globals: Vec::new(), locals: Vec::new() }
    }

    #[inline]
    pub fn get(&self, variable: VariableId) -> Option<&Place> {
        match self.slots[variable.index()] {
            0 => None,
            slot @ 1.. => Some(&self.locals[slot as usize - 1].1),
            slot => Some(&self.globals[slot.unsigned_abs() as usize - 1]),
        }
    }

    pub fn add_global(&mut self, variable: VariableId, place: Place) {
        self.globals.push(place);
        self.slots[variable.index()] = -(self.globals.len() as i32);
    }

    #[inline]
    pub fn add_local(&mut self, variable: VariableId, place: Place) {
        self.locals.push((variable, place));
        self.slots[variable.index()] = self.locals.len() as i32;
    }

    pub fn forget_locals(&mut self) {
        self.locals.iter().for_each(|(variable, _)| self.slots[variable.index()] = 0);
        self.locals.clear();
    }
}

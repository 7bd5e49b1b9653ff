//! Varyings and members, whose presence and type may hang on a define, and ways to read them.

use fastrand::Rng;

/// The condition under which some text is compiled.
#[derive(Clone, Copy)]
pub enum Guard {
    WithFog,
    WithoutFog,
}

/// How a type gets four lanes when `WIDE` is defined.
#[derive(Clone, Copy)]
pub enum Widening {
    /// Two declarations, in two branches.
    Branches,
    /// One declaration, whose type is a macro of `common.glsl`.
    Macro,
}

#[derive(Clone)]
pub struct Value {
    pub name: String,
    /// Its location, or its place among the members.
    pub position: usize,
    /// Without `WIDE`.
    pub width: usize,
    pub widening: Option<Widening>,
    pub guard: Option<Guard>,
}

pub fn float_type(width: usize) -> String {
    if width == 1 { "float".into() } else { format!("vec{width}") }
}

impl Guard {
    pub fn random(random: &mut Rng) -> Guard {
        if random.bool() { Guard::WithFog } else { Guard::WithoutFog }
    }
}

pub fn guarded(guard: Option<Guard>, lines: String) -> String {
    match guard {
        Some(Guard::WithFog) => format!("#ifdef FOG\n{lines}#endif\n"),
        Some(Guard::WithoutFog) => format!("#ifndef FOG\n{lines}#endif\n"),
        None => lines,
    }
}

impl Value {
    /// About one in `rarity` differs between the configurations.
    pub fn random(random: &mut Rng, name: String, position: usize, rarity: u8) -> Value {
        let width = [1, 1, 1, 2, 3, 3, 4][random.usize(..7)];
        let plain = Value { name, position, width, widening: None, guard: None };
        match random.u8(..3 * rarity) {
            0 => Value { guard: Some(Guard::random(random)), ..plain },
            1 => Value { widening: Some(Widening::Branches), ..plain },
            2 => Value { widening: Some(Widening::Macro), ..plain },
            _ => plain,
        }
    }

    pub fn width_with(&self, defines: &[&str]) -> usize {
        if self.widening.is_some() && defines.contains(&"WIDE") { 4 } else { self.width }
    }

    /// What `line` makes of its type, in every configuration that has it.
    pub fn lines(&self, line: impl Fn(&str) -> String) -> String {
        let narrow = line(&float_type(self.width));
        let lines = match self.widening {
            None => narrow,
            Some(Widening::Branches) => {
                format!("#ifdef WIDE\n{}#else\n{narrow}#endif\n", line("vec4"))
            }
            Some(Widening::Macro) => line(&format!("Lanes{}", self.width)),
        };
        guarded(self.guard, lines)
    }

    /// A `float` that depends on the order and the number of the lanes of `place`, which has this
    /// value. Most forms have something to fix.
    pub fn read(&self, random: &mut Rng, place: &str) -> String {
        let letters = &["xyzw", "rgba", "stpq"][random.usize(..3)][..self.width];
        let reversed: String = letters.chars().rev().collect();
        let lanes: Vec<_> = reversed.chars().map(|letter| format!("{place}.{letter}")).collect();
        let vector = match random.u8(..6) {
            0 => place.to_owned(),
            1 if self.width == 1 => format!("{place}.xxx"),
            1 => format!("{place}.{reversed}.yx"),
            2 => format!("{}({})", float_type(self.width), lanes.join(", ")),
            3 => format!("({place} * 2.0).{letters}"),
            _ => format!("{place}.{letters}"),
        };
        format!("total({vector}) * 0.{}", random.u8(1..10))
    }
}

//! Random programs: the default graph, the `-O` graph and the source's own meaning agree.

use std::collections::HashMap;

use fastrand::Rng;
use swizzle_graph::Asset;

use crate::asset;
use crate::evaluate::{Lanes, lanewise, outputs};

/// Writes a program and runs it at the same time. Every value is a small multiple of a power
/// of two, so 32 bits hold it exactly and no comparison is near its threshold.
struct Author {
    rng: Rng,
    /// The inputs, then the local variables.
    variables: Vec<(String, Lanes)>,
    inputs: usize,
    /// What the function has returned, once it has.
    returned: Option<Lanes>,
}

type Written = (String, Lanes);

fn ty(width: usize) -> String {
    format!("float{width}").replace("float1", "float")
}

impl Author {
    fn number(&mut self) -> f64 {
        f64::from(self.rng.i8(-6..=6)) / 2.0
    }

    fn letters(&mut self, lanes: &[usize]) -> String {
        let set = self.rng.choice(["xyzw", "rgba", "RGBA"]).unwrap();
        lanes.iter().map(|&lane| &set[lane..=lane]).collect()
    }

    fn swizzled(&mut self, (text, value): Written, width: usize) -> Written {
        let lanes: Vec<_> = (0..width).map(|_| self.rng.usize(..value.len())).collect();
        (
            format!("({text}).{}", self.letters(&lanes)),
            lanes.iter().map(|&lane| value[lane]).collect(),
        )
    }

    fn leaf(&mut self, width: usize) -> Written {
        if self.rng.u8(..4) == 0 {
            let value: Lanes = (0..width).map(|_| self.number()).collect();
            return (
                format!("{}({})", ty(width), format!("{value:?}").trim_matches(['[', ']'])),
                value,
            );
        }
        let variable = self.variables[self.rng.usize(..self.variables.len())].clone();
        if variable.1.len() == width && self.rng.bool() {
            variable
        } else {
            self.swizzled(variable, width)
        }
    }

    fn condition(&mut self, depth: u8) -> (String, bool) {
        let ((a, x), (b, y)) = (self.expression(1, depth), self.expression(1, depth));
        let inner = (depth > 0).then(|| (self.condition(depth - 1), self.condition(depth - 1)));
        match (self.rng.u8(..11), inner) {
            (0, _) => ("Yes".into(), true),
            (1, _) => ("No".into(), false),
            (2, _) => (a, x != [0.0]),
            (3, Some(((p, holds), _))) => (format!("!({p})"), !holds),
            (4, Some(((p, first), (q, second)))) => (format!("({p}) && ({q})"), first && second),
            (5, Some(((p, first), (q, second)))) => (format!("({p}) || ({q})"), first || second),
            (6, _) => (format!("{a} == {b}"), x == y),
            (7, _) => (format!("{a} != {b}"), x != y),
            (8, _) => (format!("{a} >= {b}"), x >= y),
            _ => (format!("{a} < {b}"), x < y),
        }
    }

    fn expression(&mut self, width: usize, depth: u8) -> Written {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        let (any, narrow) = (self.rng.usize(1..=4), if self.rng.bool() { 1 } else { width });
        let ((a, x), (b, y)) = (self.expression(width, depth), self.expression(narrow, depth));
        let pair = |function: fn(f64, f64) -> f64| lanewise(&[&x, &y], |v| function(v[0], v[1]));
        match self.rng.u8(..14) {
            0 => (format!("({a} + {b})"), pair(|x, y| x + y)),
            1 => (format!("({b} - {a})"), pair(|x, y| y - x)),
            2 => (format!("({a} * step(0.0, {b}))"), pair(|x, y| x * f64::from(y >= 0.0))),
            3 => (format!("min({a}, -{b})"), pair(|x, y| x.min(-y))),
            4 => (format!("lerp({a}, {b}, 2.0)"), pair(|x, y| x + (y - x) * 2.0)),
            5 => (
                format!("Larger({}, 0.0).{}", widened(&a, width), &"xyzw"[..width]),
                pair(|x, _| x.max(0.0)),
            ),
            6 => (format!("{}({b})", ty(width)), pair(|_, y| y)),
            7 => (format!("{}({a} > {b})", ty(width)), pair(|x, y| f64::from(x > y))),
            8 if width > 1 => {
                let split = self.rng.usize(1..width);
                let ((a, x), (b, y)) =
                    (self.expression(split, depth), self.expression(width - split, depth));
                (format!("{}({a}, {b})", ty(width)), [x, y].concat())
            }
            8 => {
                let ((a, x), (b, y)) = (self.expression(any, depth), self.expression(any, depth));
                (
                    format!("dot({a}, step(0.0, {b}))"),
                    vec![x.iter().zip(y).filter(|p| p.1 >= 0.0).map(|p| p.0).sum()],
                )
            }
            9 => {
                let (condition, holds) = self.condition(depth.min(1));
                (format!("({condition} ? {a} : {b})"), if holds { x } else { pair(|_, y| y) })
            }
            _ => {
                let inner = self.expression(any, depth);
                self.swizzled(inner, width)
            }
        }
    }

    /// `runs` says whether control gets here.
    fn statement(&mut self, depth: u8, runs: bool) -> String {
        let runs = runs && self.returned.is_none();
        match self.rng.u8(..8) {
            0 | 1 if depth > 0 => {
                let (first, holds) = self.condition(1);
                let mut text = format!("if ({first}) {}", self.block(depth - 1, runs && holds));
                let (second, also) = if holds { ("Yes".into(), true) } else { self.condition(1) };
                text += &format!(
                    " else if ({second}) {}",
                    self.block(depth - 1, runs && !holds && also)
                );
                text + &format!(" else {}", self.block(depth - 1, runs && !holds && !also))
            }
            2 if depth < 2 => {
                let (text, value) = self.expression(4, 1);
                self.returned = self.returned.take().or(runs.then_some(value));
                format!("return {text};")
            }
            _ => {
                let target = self.rng.usize(self.inputs..self.variables.len());
                let mut lanes: Vec<_> = (0..self.variables[target].1.len()).collect();
                self.rng.shuffle(&mut lanes);
                lanes.truncate(self.rng.usize(1..=lanes.len()));
                let ((text, value), adds, letters) =
                    (self.expression(lanes.len(), 2), self.rng.bool(), self.letters(&lanes));
                let (name, old) = &mut self.variables[target];
                for (lane, new) in lanes.into_iter().zip(value).filter(|_| runs) {
                    old[lane] = if adds { old[lane] + new } else { new };
                }
                format!("{name}.{letters} {}= {text};", if adds { "+" } else { "" })
            }
        }
    }

    fn block(&mut self, depth: u8, runs: bool) -> String {
        format!(
            "{{\n{}}}",
            (0..self.rng.u8(..3)).map(|_| self.statement(depth, runs) + "\n").collect::<String>()
        )
    }

    fn function(&mut self) -> (String, Lanes) {
        let mut text = String::from(
            "uniform float4 V; uniform float2 P; uniform float S;\n/// @static\nuniform bool Yes;\n/// @static\nuniform bool No;
float4 Larger(float4 a, float4 b) { for (int i = 0; i < 4; i++) { if (a[i] < b[i]) a[i] = b[i]; } return a; }
export float4 F(float4 A, float3 B) {\n",
        );
        for width in 1..=4 {
            let (initializer, value) = self.expression(width, 3);
            text += &format!("{} v{width} = {initializer};\n", ty(width));
            self.variables.push((format!("v{width}"), value));
        }
        (0..3).for_each(|_| text += &self.statement(2, true));
        let (last, value) = self.expression(4, 3);
        (format!("{text}\nreturn {last};\n}}"), self.returned.take().unwrap_or(value))
    }
}

fn widened(text: &str, width: usize) -> String {
    format!("float4({text}{})", ", 0".repeat(4 - width))
}

#[test]
fn both_graphs_compute_what_the_source_means() {
    for seed in 0..600 {
        let mut author =
            Author { rng: Rng::with_seed(seed), variables: Vec::new(), inputs: 5, returned: None };
        let mut given = HashMap::from([("Yes".into(), vec![1.0]), ("No".into(), vec![0.0])]);
        for (name, width, stored) in
            [("V", 4, 4), ("P", 2, 4), ("S", 1, 1), ("A", 4, 4), ("B", 3, 3)]
        {
            let value: Lanes = (0..stored).map(|_| author.number()).collect();
            author.variables.push((name.into(), value[..width].to_vec()));
            given.insert(name.to_owned(), value);
        }
        let (text, meaning) = author.function();
        let default = asset(&text);
        let optimized = Asset { graph: default.graph.clone().optimized(), ..default.clone() };
        assert_eq!(outputs(&default, &given), [&meaning[..]], "seed {seed}:\n{text}");
        assert_eq!(outputs(&optimized, &given), [meaning], "seed {seed} with -O:\n{text}");
        assert!(optimized.graph.nodes.len() <= default.graph.nodes.len());
    }
}

#[test]
fn a_folded_built_in_equals_its_nodes() {
    let given = HashMap::from([
        ("A".to_owned(), vec![0.125, -0.75, 0.5]),
        ("N".to_owned(), vec![0.0, 1.0, 0.0]),
    ]);
    for call in [
        "sin(A)",
        "floor(A)",
        "saturate(A)",
        "length(A)",
        "rcp(A)",
        "rsqrt(abs(A))",
        "reflect(A, N)",
        "refract(A, N, 0.5)",
    ] {
        let run = asset(&format!("export float3 F(float3 A, float3 N) {{ return {call}; }}"));
        let folded = asset(&format!(
            "export float3 F() {{ float3 A = float3(0.125, -0.75, 0.5), N = float3(0, 1, 0); return {call}; }}"
        ));
        let (run, folded) = (outputs(&run, &given).remove(0), outputs(&folded, &given).remove(0));
        assert!(
            run.iter().zip(&folded).all(|(a, b)| (a - b).abs() < 1e-6),
            "{call}: {run:?} {folded:?}"
        );
    }
}

//! Every swizzle of a four-lane vector, read and written, run on Mesa and compared with values worked out here.

use std::fmt::Write;

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::judge::{Buffer, Judge, check_each_level};
use super::{Report, Selection, expect_equal};
use crate::context::Context;

/// What `v` holds before each statement, and what `w` always holds. Both come from a buffer, so nothing folds.
const V: [u32; 4] = [1, 2, 3, 4];
const W: [u32; 4] = [10, 20, 30, 40];

/// Statements that call `put` on some values, and the lanes that they must put.
struct Case {
    code: String,
    expected: Vec<u32>,
}

pub fn run(context: &Context, selection: &Selection) -> Result<Report> {
    let judge = Judge::with_mesa(context)?;
    let groups: [(_, fn() -> _); 5] = [
        ("read", reads),
        ("write", writes),
        ("compound", compounds),
        ("nested", nested),
        ("indexed", indexed),
    ];
    let types = [("float", "vec"), ("int", "ivec"), ("double", "dvec")];
    let mut shaders: Vec<_> = types
        .iter()
        .flat_map(|ty| groups.map(|group| (format!("{}4 {}", ty.1, group.0), ty, group.1)))
        .collect();
    shaders.retain(|shader| selection.includes(&shader.0));
    let results: Vec<_> = shaders
        .par_iter()
        .flat_map_iter(|(name, (scalar, vector), group)| {
            let cases = group();
            let results = execute(&judge, scalar, vector, &cases);
            cases
                .into_iter()
                .zip(results)
                .map(move |(case, result)| (format!("{name}: {}", case.code), result))
        })
        .collect();
    Ok(Report::of(results))
}

fn execute(judge: &Judge, scalar: &str, vector: &str, cases: &[Case]) -> Vec<Result<()>> {
    let mut words = [&V[..], &W, &[0, 1, 2, 3]].concat();
    let inputs = words.len();
    words.resize(inputs + cases.iter().map(|case| case.expected.len()).sum::<usize>(), 0);
    let buffers = [Buffer::storage([0; 8]), Buffer::storage(words)];
    match judge
        .file("comp", &shader(scalar, vector, cases))
        .and_then(|source| judge.compute(&source, &buffers))
    {
        Ok(levels) => {
            let mut end = inputs;
            let check = |case: &Case| {
                let start = end;
                end += case.expected.len();
                check_each_level(&levels, |words| expect_equal(&words[start..end], &case.expected))
            };
            cases.iter().map(check).collect()
        }
        Err(error) => cases.iter().map(|_| Err(anyhow!("{error:#}"))).collect(),
    }
}

fn shader(scalar: &str, vector: &str, cases: &[Case]) -> String {
    let mut text = format!(
        "#version 450
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Memory {{ {vector}4 stored; }};
layout(std430, binding = 1) buffer Io {{ ivec4 first; ivec4 second; ivec4 at; int lanes[]; }};
int count = 0;
void put({scalar} a) {{ lanes[count++] = int(a); }}
void put({vector}2 a) {{ put(a.x); put(a.y); }}
void put({vector}3 a) {{ put(a.x); put(a.y); put(a.z); }}
void put({vector}4 a) {{ put(a.x); put(a.y); put(a.z); put(a.w); }}
void main() {{
    {vector}4 v, start = {vector}4(first), w = {vector}4(second);
"
    );
    for case in cases {
        let _ = writeln!(text, "    v = start; {}", case.code);
    }
    text + "}\n"
}

/// All sequences of one to four lanes below `width`.
fn all(width: usize) -> Vec<Vec<usize>> {
    let of_length = |length| {
        (0..width.pow(length))
            .map(move |n| (0..length).map(|at| n / width.pow(at) % width).collect())
    };
    (1..=4).flat_map(of_length).collect()
}

/// The sequences that name no lane twice.
fn writable(width: usize) -> impl Iterator<Item = Vec<usize>> {
    all(width)
        .into_iter()
        .filter(|lanes| (1..lanes.len()).all(|at| !lanes[..at].contains(&lanes[at])))
}

fn letters(lanes: &[usize]) -> String {
    lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect()
}

fn picked<T: Copy>(values: &[T], lanes: &[usize]) -> Vec<T> {
    lanes.iter().map(|&lane| values[lane]).collect()
}

/// `V` after `combine(old, new)` was stored in each of `lanes`.
fn after(lanes: &[usize], values: &[u32], combine: fn(u32, u32) -> u32) -> Vec<u32> {
    let mut result = V.to_vec();
    lanes.iter().zip(values).for_each(|(&lane, &value)| result[lane] = combine(V[lane], value));
    result
}

fn leading(lanes: &[usize]) -> &'static str {
    &"xyzw"[..lanes.len()]
}

fn reads() -> Vec<Case> {
    all(4)
        .iter()
        .map(|lanes| Case {
            code: format!("put(v.{});", letters(lanes)),
            expected: picked(&V, lanes),
        })
        .collect()
}

/// Each target, in a variable and in a buffer.
fn writes() -> Vec<Case> {
    let case = |lanes: Vec<usize>| {
        let (target, source) = (letters(&lanes), leading(&lanes));
        Case {
            code: format!(
                "stored = v; v.{target} = w.{source}; put(v); stored.{target} = w.{source}; put(stored);"
            ),
            expected: after(&lanes, &W, |_, new| new).repeat(2),
        }
    };
    writable(4).map(case).collect()
}

fn compounds() -> Vec<Case> {
    let cases = |lanes: Vec<usize>| {
        let (target, source) = (letters(&lanes), leading(&lanes));
        [
            Case {
                code: format!("v.{target} += w.{source}; put(v);"),
                expected: after(&lanes, &W, |old, new| old + new),
            },
            Case {
                code: format!("v.{target} *= v.{source}; put(v);"),
                expected: after(&lanes, &V, |old, new| old * new),
            },
            Case {
                code: format!("put(v.{target}++); put(v);"),
                expected: [picked(&V, &lanes), after(&lanes, &V, |old, _| old + 1)].concat(),
            },
        ]
    };
    writable(4).flat_map(cases).collect()
}

fn nested() -> Vec<Case> {
    let cases = |outer: Vec<usize>| {
        writable(outer.len()).map(move |inner| {
            let (chain, lanes) =
                (format!("{}.{}", letters(&outer), letters(&inner)), picked(&outer, &inner));
            Case {
                code: format!("put(v.{chain}); v.{chain} = w.{}; put(v);", leading(&lanes)),
                expected: [picked(&V, &lanes), after(&lanes, &W, |_, new| new)].concat(),
            }
        })
    };
    writable(4).filter(|outer| outer.len() > 1).flat_map(cases).step_by(7).collect()
}

/// Each lane of each target, by a run-time index and by a constant one.
fn indexed() -> Vec<Case> {
    let cases = |lanes: Vec<usize>| {
        (0..lanes.len()).map(move |index| {
            let (target, lane) = (letters(&lanes), lanes[index]);
            Case {
                code: format!("put(v.{target}[at[{index}]]); v.{target}[at[{index}]] = w.x; v.{target}[{index}] += w.y; put(v);"),
                expected: [vec![V[lane]], after(&[lane], &[W[0] + W[1]], |_, new| new)].concat(),
            }
        })
    };
    writable(4).filter(|lanes| lanes.len() > 1).flat_map(cases).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_swizzle_is_there() {
        assert_eq!((super::reads().len(), super::writes().len()), (340, 64));
    }
}

//! Works out what a graph computes, from its JSON alone and by the engine's rules for widths.

use std::collections::HashMap;

use serde_json::Value;
use swizzle_graph::{Asset, Format};

pub type Lanes = Vec<f64>;

/// Applies `function` to each lane. A scalar spreads; any other two widths don't meet.
pub fn lanewise(operands: &[&Lanes], function: impl Fn(&[f64]) -> f64) -> Lanes {
    let width = operands.iter().map(|operand| operand.len()).max().unwrap();
    assert!(operands.iter().all(|operand| [1, width].contains(&operand.len())), "{operands:?}");
    let lane = |lane: usize| {
        operands.iter().map(|operand| operand[lane % operand.len()]).collect::<Lanes>()
    };
    (0..width).map(|i| function(&lane(i))).collect()
}

fn channels(value: &Lanes, letters: &str) -> Lanes {
    letters.chars().map(|letter| value["RGBA".find(letter).unwrap()]).collect()
}

fn node(
    class: &str,
    props: &Value,
    pins: &HashMap<&str, Lanes>,
    given: &HashMap<String, Lanes>,
) -> Lanes {
    let number = |value: &Value| value.as_f64().unwrap();
    let pin = |name: &str| {
        pins.get(name)
            .cloned()
            .unwrap_or_else(|| vec![props[format!("Const{name}")].as_f64().unwrap_or(0.0)])
    };
    let unary = |function: fn(f64) -> f64| lanewise(&[&pin("Input")], |x| function(x[0]));
    let binary =
        |function: fn(f64, f64) -> f64| lanewise(&[&pin("A"), &pin("B")], |x| function(x[0], x[1]));
    let color = |letters: &str| {
        letters.chars().map(|c| number(&props["Constant"][c.to_string()])).collect()
    };
    match class {
        "Constant" => vec![number(&props["R"])],
        "Constant2Vector" => vec![number(&props["R"]), number(&props["G"])],
        "Constant3Vector" => color("RGB"),
        "Constant4Vector" => color("RGBA"),
        "ScalarParameter" | "VectorParameter" | "StaticBoolParameter" => {
            given[props["ParameterName"].as_str().unwrap()].clone()
        }
        "FunctionInput" => given[props["InputName"].as_str().unwrap()].clone(),
        "FunctionOutput" => pin("A"),
        "ComponentMask" => {
            channels(&pin("Input"), &"RGBA".replace(|c: char| props[c.to_string()] == false, ""))
        }
        "AppendVector" => Some([pin("A"), pin("B")].concat()).filter(|all| all.len() <= 4).unwrap(),
        "Add" => binary(|a, b| a + b),
        "Subtract" => binary(|a, b| a - b),
        "Multiply" => binary(|a, b| a * b),
        "Divide" => binary(|a, b| a / b),
        "Min" => binary(f64::min),
        "Max" => binary(f64::max),
        "DotProduct" => vec![binary(|a, b| a * b).iter().sum()],
        "Length" => vec![unary(|x| x * x).iter().sum::<f64>().sqrt()],
        "Abs" => unary(f64::abs),
        "Floor" => unary(f64::floor),
        "SquareRoot" => unary(f64::sqrt),
        "Saturate" => unary(|x| x.clamp(0.0, 1.0)),
        "Sine" => unary(|x| (x * std::f64::consts::TAU).sin()),
        "Step" => lanewise(&[&pin("Y"), &pin("X")], |x| f64::from(x[1] >= x[0])),
        "LinearInterpolate" => {
            lanewise(&[&pin("A"), &pin("B"), &pin("Alpha")], |x| x[0] + (x[1] - x[0]) * x[2])
        }
        "StaticSwitch" => pin(if pin("Value") == [0.0] { "B" } else { "A" }),
        "If" => {
            let ([a], [b]) = (&pin("A")[..], &pin("B")[..]) else {
                panic!("`If` compares scalars")
            };
            let arm = if (a - b).abs() <= 1e-5 { 1 } else { 2 * usize::from(a < b) };
            lanewise(&[&pin("AGreaterThanB"), &pin("AEqualsB"), &pin("ALessThanB")], |arms| {
                arms[arm]
            })
        }
        _ => panic!("no rule for a {class}"),
    }
}

/// The values of a function's outputs.
pub fn outputs(asset: &Asset, given: &HashMap<String, Lanes>) -> Vec<Lanes> {
    let dump: Value = serde_json::from_str(&asset.emit(Format::Json).0).unwrap();
    let mut values: HashMap<&str, Lanes> = HashMap::new();
    for entry in dump["nodes"].as_array().unwrap() {
        let pins = entry["inputs"].as_array().unwrap().iter().map(|input| {
            let whole = &values[input["from"].as_str().unwrap()];
            (
                input["name"].as_str().unwrap(),
                input["mask"].as_str().map_or(whole.clone(), |mask| channels(whole, mask)),
            )
        });
        let class = entry["class"]
            .as_str()
            .unwrap()
            .strip_prefix("/Script/Engine.MaterialExpression")
            .unwrap();
        let value = node(class, &entry["props"], &pins.collect(), given);
        values.insert(entry["id"].as_str().unwrap(), value);
    }
    dump["outputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|output| values[output["node"].as_str().unwrap()].clone())
        .collect()
}

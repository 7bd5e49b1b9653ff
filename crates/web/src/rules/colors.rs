//! Whether a shader is written for vertex colours with alpha, which makes `color` a `vec4`.

use super::Facts;
use crate::outline::Outline;

/// What the prefix and the chunks declare with three lanes or with four.
const COLORS: [&str; 2] = ["color", "vColor"];
/// Built-in functions whose result is as wide as their arguments.
const AS_WIDE_AS_ARGUMENTS: [&str; 9] =
    ["", "mix", "min", "max", "clamp", "pow", "abs", "sqrt", "saturate"];
/// A use is judged by at most this many tokens before it, and a name by this many declarations.
const REACH: usize = 256;

/// A use of a colour that only four lanes fit.
pub fn use_of_alpha(stage: &Facts) -> Option<String> {
    let outline = &stage.outline;
    let mut uses = stage.own_tokens().filter(|(_, token)| COLORS.contains(&token.text));
    let (_, token) = uses.find(|&(position, _)| {
        is_vertex_color(stage, position) && needs_four_lanes(outline, position)
    })?;
    Some(stage.sentence("uses four lanes of", token.text, token.span))
}

/// Whether the name at `position` means what a skipped branch would make a `vec4`.
fn is_vertex_color(stage: &Facts, position: usize) -> bool {
    let declarations = stage.outline.declarations_of(stage.outline.text(position)).take(REACH);
    let visible: Vec<_> = declarations.filter(|it| it.scope.contains(&position)).collect();
    visible.iter().all(|it| it.is_global && (it.skipped_in.is_some() || it.ty == "vec3"))
        && visible.iter().any(|it| it.ty == "vec4")
}

fn needs_four_lanes(outline: &Outline, position: usize) -> bool {
    match (outline.text(position + 1), outline.text(position + 2)) {
        (".", selector) => selector.contains(['a', 'w', 'q']),
        ("[", index) => index == "3",
        _ => goes_to_vec4(outline, position),
    }
}

/// Whether the whole value at `position` is assigned to a `vec4`, or passed as one.
fn goes_to_vec4(outline: &Outline, position: usize) -> bool {
    let (mut depth, mut argument) = (outline.tokens[position].depth, 0);
    for before in (position.saturating_sub(REACH)..position).rev() {
        let token = outline.tokens[before];
        match token.text {
            _ if token.depth > depth || !token.is_active => {}
            ";" | "{" | "}" => return false,
            "," if token.depth == depth => argument += 1,
            "=" if token.depth == depth => return is_assignment_to_vec4(outline, before),
            "(" | "[" if token.depth < depth => {
                let callee = before.checked_sub(1).map(|callee| outline.tokens[callee]);
                let callee = callee.filter(|it| it.is_word).map_or("", |it| it.text);
                if callee == "vec4" {
                    return before + 1 == position && outline.text(position + 1) == ")";
                }
                if !AS_WIDE_AS_ARGUMENTS.contains(&callee) || is_swizzled(outline, before) {
                    return takes_vec4(outline, callee, argument);
                }
                (depth, argument) = (token.depth, 0);
            }
            _ => {}
        }
    }
    false
}

/// Whether a `.` follows the bracket that closes the one at `opening`.
fn is_swizzled(outline: &Outline, opening: usize) -> bool {
    let depth = outline.tokens[opening].depth;
    let mut inside = outline.tokens[opening + 1..].iter().take(REACH);
    inside
        .position(|token| token.depth == depth)
        .is_some_and(|length| outline.text(opening + length + 2) == ".")
}

fn is_assignment_to_vec4(outline: &Outline, equals: usize) -> bool {
    let is_compound = matches!(outline.text_before(equals), "+" | "-" | "*" | "/");
    let Some(target) = equals.checked_sub(1 + usize::from(is_compound)) else { return false };
    let declarations = outline.declarations_of(outline.text(target)).take(REACH);
    let visible = declarations.filter(|it| it.skipped_in.is_none() && it.scope.contains(&target));
    let ty = visible.last().map(|it| it.ty);
    outline.text_before(target) != "."
        && (ty == Some("vec4") || outline.text(target) == "gl_Position")
}

/// Whether every function called `callee` has a `vec4` as the parameter at `position`.
fn takes_vec4(outline: &Outline, callee: &str, position: usize) -> bool {
    let functions = outline.declarations_of(callee).take(REACH);
    let functions = functions.filter(|it| it.skipped_in.is_none() && outline.is_function(it));
    let mut verdicts = functions.map(|function| {
        let list = outline.tokens[function.scope.start + 2..].iter().take(REACH);
        let list: Vec<_> = list.map(|token| token.text).take_while(|&text| text != ")").collect();
        list.split(|&text| text == ",").nth(position).is_some_and(|it| it.contains(&"vec4"))
    });
    verdicts.next() == Some(true) && verdicts.all(|takes_one| takes_one)
}

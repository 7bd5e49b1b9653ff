//! The text of a block's members, cut into pieces that can be moved with their comments.

use swizzle_core::raw::{self, RawKind};
use swizzle_core::{Edit, Span};
use swizzle_glsl::{Member, StructId};

use super::{Refusal, Unit};
use crate::has_comment;

/// One member as a statement of its own.
#[derive(Clone, Default)]
pub(super) struct Piece {
    /// The comments on the lines above it, up to its first character.
    pub above: String,
    /// What stands before its type.
    pub qualifiers: String,
    pub statement: String,
    /// The comments after it on its line.
    pub beside: String,
}

pub(super) struct Body {
    /// From the first piece to the end of the last.
    span: Span,
    pub pieces: Vec<Piece>,
    /// The white space between one statement's piece and the next one's.
    gaps: Vec<String>,
    /// Whether a line break follows the last piece.
    ends_line: bool,
}

/// The text between two statements.
struct Gap<'a> {
    beside: &'a str,
    blank: &'a str,
    above: &'a str,
}

/// `None` if there is anything but white space and comments in `text`.
fn read_gap(text: &str) -> Option<Gap<'_>> {
    let (mut beside, mut is_on_first_line) = (0, true);
    for token in raw::tokens(text) {
        match token.kind {
            RawKind::Comment if is_on_first_line => beside = token.range().end,
            RawKind::Comment => {}
            RawKind::LineBreak => is_on_first_line = false,
            _ => return None,
        }
    }
    let above = text[beside..].trim_start();
    Some(Gap { beside: &text[..beside], blank: &text[beside..text.len() - above.len()], above })
}

impl Body {
    pub fn read(unit: &Unit, id: StructId) -> Result<Body, Refusal> {
        let (shader, block) = (unit.shader, &unit.shader.module[id]);
        let statements: Vec<&[Member]> =
            block.members.chunk_by(|a, b| a.site.statement == b.site.statement).collect();
        let is_written = |member: &Member| {
            shader.is_plain(member.span) && shader.text(member.site.statement).ends_with(';')
        };
        if !block.members.iter().all(is_written)
            || !shader.is_plain(block.body.slice(0, 1))
            || !shader.text(block.body).ends_with('}')
        {
            return Err("a macro declares some of its members".into());
        }
        let starts =
            statements.iter().map(|it| it[0].site.statement.start).chain([block.body.end - 1]);
        let ends = [block.body.start + 1]
            .into_iter()
            .chain(statements.iter().map(|it| it[0].site.statement.end));
        let gaps: Option<Vec<_>> = ends
            .zip(starts)
            .map(|(from, to)| read_gap(shader.text(Span::new(from, to.max(from)))))
            .collect();
        let is_tangled = |members: &&[Member]| {
            let text = shader.text(members[0].site.statement);
            text.contains('#') || (members.len() > 1 && has_comment(text))
        };
        let Some(gaps) = gaps.filter(|_| !statements.iter().any(is_tangled)) else {
            return Err("there are directives or macros between its members".into());
        };
        let mut pieces = Vec::new();
        for (members, around) in statements.iter().zip(gaps.windows(2)) {
            let site = members[0].site;
            for (position, member) in members.iter().enumerate() {
                let head = shader.text(Span::new(site.statement.start, site.declarator.start));
                pieces.push(Piece {
                    above: if position == 0 { around[0].above.into() } else { String::new() },
                    qualifiers: shader.text(Span::new(site.statement.start, site.ty.start)).into(),
                    statement: if members.len() == 1 {
                        shader.text(site.statement).into()
                    } else {
                        format!("{head}{};", shader.text(member.site.declarator))
                    },
                    beside: if position + 1 == members.len() {
                        around[1].beside.into()
                    } else {
                        String::new()
                    },
                });
            }
        }
        let (first, last) = (&gaps[0], &gaps[gaps.len() - 1]);
        let start = block.members[0].site.statement.start - first.above.len() as u32;
        let end =
            block.members[block.members.len() - 1].site.statement.end + last.beside.len() as u32;
        let mut between: Vec<_> =
            gaps[1..gaps.len() - 1].iter().map(|gap| gap.blank.to_owned()).collect();
        between.resize(pieces.len(), first.blank.into());
        Ok(Body {
            span: Span::new(start, end),
            pieces,
            gaps: between,
            ends_line: last.blank.contains(['\n', '\r']),
        })
    }

    /// The edit that puts `pieces` in the place of the members. Blank lines stay where they are.
    pub fn replace(&self, pieces: &[Piece]) -> Edit {
        let mut text = String::new();
        for (position, (piece, gap)) in pieces.iter().zip(&self.gaps).enumerate() {
            let is_last = position + 1 == pieces.len();
            let ends_line = if is_last { self.ends_line } else { gap.contains(['\n', '\r']) };
            text.extend([&*piece.above, &piece.statement, &piece.beside]);
            text += if piece.beside.contains("//") && !ends_line { "\n" } else { "" };
            text += if is_last { "" } else { gap };
        }
        Edit::new(self.span, text)
    }
}

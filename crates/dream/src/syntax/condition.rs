//! The expression of an `#if`, over 64-bit integers and strings.

use std::cmp::Ordering;

use swizzle_core::{Arithmetic, Number, ScalarKind, Span, limits};

use super::preprocess::{Outcome, Preprocessor, nothing_after, split_word};
use super::token::{Kind, punctuation, quoted_length, unquote};
use super::tree::BinaryOp;
use crate::codes::*;

#[derive(PartialEq)]
enum Value {
    Integer(i64),
    Text(String),
}

struct Reader<'a> {
    defines: &'a Preprocessor<'a>,
    rest: &'a str,
    span: Span,
    depth: usize,
    /// Whether `&&` or `||` has made the value of what is being read irrelevant.
    is_skipping: bool,
}

pub fn evaluate(defines: &Preprocessor, text: &str, span: Span) -> Outcome<bool> {
    let mut reader = Reader { defines, rest: text, span, depth: 0, is_skipping: false };
    let value = reader.binary(0)?;
    nothing_after("if", reader.rest, span)?;
    Ok(reader.integer(&value)? != 0)
}

fn parse_integer(text: &str) -> Option<i64> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(hex) => i64::from_str_radix(hex, 16).ok(),
        None => text.parse().ok(),
    }
}

impl<'a> Reader<'a> {
    fn skip(&mut self, length: usize) {
        self.rest = self.rest[length..].trim_start();
    }

    fn eat(&mut self, mark: char) -> bool {
        let is_there = self.rest.starts_with(mark);
        self.skip(usize::from(is_there));
        is_there
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) = split_word(self.rest);
        word
    }

    fn malformed<T>(&self, wanted: &str) -> Outcome<T> {
        let place = if self.rest.is_empty() {
            "at its end".into()
        } else {
            format!("before `{}`", self.rest)
        };
        Err(DSH1034.at(self.span, format!("this condition needs {wanted} {place}")).into())
    }

    fn integer(&self, value: &Value) -> Outcome<i64> {
        match value {
            Value::Integer(value) => Ok(*value),
            Value::Text(_) if self.is_skipping => Ok(0),
            Value::Text(text) => {
                let error =
                    DSH1040.at(self.span, format!("the string \"{text}\" is used as a number"));
                Err(error
                    .note("a string can only be compared with a string, by `==` or `!=`")
                    .into())
            }
        }
    }

    fn binary(&mut self, weakest: u8) -> Outcome<Value> {
        let mut left = self.unary()?;
        while let Some((Kind::Binary(op), length)) = punctuation(self.rest.as_bytes()) {
            if op.precedence() <= weakest {
                break;
            }
            self.skip(length);
            let was_skipping = self.is_skipping;
            if let BinaryOp::And | BinaryOp::Or = op {
                self.is_skipping |= (self.integer(&left)? != 0) == (op == BinaryOp::Or);
            }
            let right = self.binary(op.precedence())?;
            left = Value::Integer(self.apply(op, &left, &right)?);
            self.is_skipping = was_skipping;
        }
        Ok(left)
    }

    fn apply(&self, op: BinaryOp, left: &Value, right: &Value) -> Outcome<i64> {
        use Arithmetic::{Add, Divide, Multiply, Remainder, Subtract};
        if let (BinaryOp::Compare([greater, equal, less]), Value::Text(_), Value::Text(_)) =
            (op, left, right)
            && greater == less
        {
            return Ok(((left == right) == equal).into());
        }
        let (a, b) = (self.integer(left)?, self.integer(right)?);
        Ok(match op {
            BinaryOp::And => (a != 0 && b != 0).into(),
            BinaryOp::Or => (a != 0 || b != 0).into(),
            BinaryOp::Compare([greater, equal, less]) => match a.cmp(&b) {
                Ordering::Greater => greater.into(),
                Ordering::Equal => equal.into(),
                Ordering::Less => less.into(),
            },
            BinaryOp::Arithmetic(op @ (Add | Subtract | Multiply | Divide | Remainder)) => {
                let number = |value: i64| Number::from_integer(ScalarKind::I64, value.into());
                match number(a).apply(op, number(b)) {
                    Some(result) => result.to_integer() as i64,
                    None if self.is_skipping => 0,
                    None => {
                        return Err(DSH1041.at(self.span, "this condition divides by zero").into());
                    }
                }
            }
            BinaryOp::Arithmetic(_) => {
                return Err(DSH1034.at(self.span, "a condition has no bit operators").into());
            }
        })
    }

    fn unary(&mut self) -> Outcome<Value> {
        let sign = ['!', '-', '+'].into_iter().find(|&sign| self.eat(sign));
        let value = self.primary()?;
        Ok(Value::Integer(match sign {
            None => return Ok(value),
            Some('!') => (self.integer(&value)? == 0).into(),
            Some('-') => self.integer(&value)?.wrapping_neg(),
            Some(_) => self.integer(&value)?,
        }))
    }

    fn primary(&mut self) -> Outcome<Value> {
        if self.eat('(') {
            self.depth += 1;
            if self.depth > limits::NESTING {
                return Err(LIMIT
                    .at(self.span, "this condition is nested more than 256 deep")
                    .into());
            }
            let value = self.binary(0)?;
            self.depth -= 1;
            return if self.eat(')') { Ok(value) } else { self.malformed("`)`") };
        }
        if self.rest.starts_with('"') {
            let Some(length) = quoted_length(self.rest.as_bytes()) else {
                return self.malformed("a whole string");
            };
            let text = unquote(&self.rest[..length]);
            self.skip(length);
            return Ok(Value::Text(text));
        }
        Ok(Value::Integer(match self.word() {
            "" => return self.malformed("a value"),
            "defined" => {
                let (is_bracketed, name) = (self.eat('('), self.word());
                if name.is_empty() || is_bracketed && !self.eat(')') {
                    return self.malformed("`defined(NAME)`");
                }
                self.defines.value(name).is_some().into()
            }
            word if word.starts_with(|first: char| first.is_ascii_digit()) => {
                return parse_integer(word)
                    .map_or_else(|| self.malformed("an integer"), |n| Ok(Value::Integer(n)));
            }
            name => match self.defines.value(name) {
                None => 0,
                Some("") => 1,
                Some(text) => {
                    return Ok(parse_integer(text).map_or(Value::Text(text.into()), Value::Integer));
                }
            },
        }))
    }
}

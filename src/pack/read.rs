//! Turns RON text into nodes.

use std::sync::Arc;

use ron2::ast::{self, CommentKind, Expr, StructBody, StructField, Trivia};

use super::node::{Content, Fields, Node, Property, Verb};
use super::ron_errors::{comma_in_number, explain};
use crate::error::{Source, Span};
use crate::{Result, error};

/// A file with nothing but comments reads as an empty record.
pub fn read_ron(source: &Arc<Source>) -> Result<Node> {
    let document = ast::parse_document(&source.text).map_err(|cause| explain(source, &cause))?;
    match &document.value {
        Some(expr) => RonReader { source }.node(expr),
        None => Ok(Node { content: Content::Record(Fields::new()), span: source.span(0..0) }),
    }
}

struct RonReader<'a> {
    source: &'a Arc<Source>,
}

impl RonReader<'_> {
    fn span(&self, span: &ron2::error::Span) -> Span {
        self.source.span(span.start_offset..span.end_offset)
    }

    fn node(&self, expr: &Expr) -> Result<Node> {
        let span = self.span(expr.span());
        let content = match expr {
            Expr::Unit(_) => Content::Record(Fields::new()),
            Expr::Bool(flag) => Content::Bool(flag.value),
            Expr::Char(letter) => Content::Text(letter.value.into()),
            Expr::String(text) => Content::Text(text.value.clone()),
            Expr::Number(number) => Content::Number(read_number(&number.raw).map_err(|error| error.at(&span))?),
            Expr::Option(option) => match &option.value {
                Some(inner) => return self.node(&inner.expr),
                None => Content::Nothing,
            },
            Expr::Seq(list) => self.list(list.items.iter().map(|item| &item.expr))?,
            Expr::Tuple(tuple) => self.list(tuple.elements.iter().map(|item| &item.expr))?,
            Expr::AnonStruct(record) => self.record(&record.leading, &record.fields)?,
            Expr::Map(map) => self.map(map)?,
            Expr::Struct(named) => self.named(named).map_err(|error| error.at(&span))?,
            Expr::Byte(_) | Expr::Bytes(_) => {
                return Err(error!("bytes have no use in a table").hint("remove the `b`").at(&span));
            }
            Expr::Error(broken) => return Err(explain(self.source, &broken.error)),
        };
        Ok(Node { content, span })
    }

    fn list<'e>(&self, items: impl Iterator<Item = &'e Expr<'e>>) -> Result<Content> {
        let nodes = items.map(|item| self.node(item)).collect::<Result<Vec<Node>>>()?;
        Ok(Content::List(nodes))
    }

    /// `opening` is what follows the opening bracket, where the parser puts the comments above the first key.
    fn record(&self, opening: &Trivia, written: &[StructField]) -> Result<Content> {
        let mut fields = Fields::new();
        for field in written {
            let mut comment = if fields.is_empty() { self.comment_lines(opening) } else { Vec::new() };
            comment.extend(self.comment_lines(&field.leading));
            let name = field.name.name.to_string();
            let key = self.span(&field.name.span);
            expect_new_key(&fields, &name, &key)?;
            fields.insert(name, Property { key, comment, value: self.node(&field.value)? });
        }
        Ok(Content::Record(fields))
    }

    fn map(&self, map: &ast::MapExpr) -> Result<Content> {
        let mut fields = Fields::new();
        for entry in &map.entries {
            let mut comment = if fields.is_empty() { self.comment_lines(&map.leading) } else { Vec::new() };
            comment.extend(self.comment_lines(&entry.leading));
            let key = self.node(&entry.key)?;
            let name = match &key.content {
                Content::Text(name) => name.clone(),
                Content::Number(number) => number.to_string(),
                _ => return Err(key.instead_of("a key").hint("a key is text in double quotes, or a number")),
            };
            expect_new_key(&fields, &name, &key.span)?;
            fields.insert(name, Property { key: key.span, comment, value: self.node(&entry.value)? });
        }
        Ok(Content::Map(fields))
    }

    /// The `//` comments that have a line to themselves. One at the end of a line is about the value before it.
    fn comment_lines(&self, trivia: &Trivia) -> Vec<String> {
        let mut lines = Vec::new();
        for comment in &trivia.comments {
            let before = &self.source.text[..comment.span.start_offset];
            let has_own_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
            if comment.kind == CommentKind::Line && has_own_line {
                lines.push(comment.content().trim().to_owned());
            }
        }
        lines
    }

    /// A name, with or without brackets after it. A few are instructions, and a record's name means nothing.
    fn named(&self, named: &ast::StructExpr) -> Result<Content> {
        let name: &str = &named.name.name;
        if let Some(verb) = Verb::ALL.into_iter().find(|verb| verb.word() == name) {
            return self.instruction(verb, named);
        }
        match &named.body {
            None => Ok(bare_word(name)),
            Some(StructBody::Fields(body)) => self.record(&body.leading, &body.fields),
            Some(StructBody::Tuple(_)) => {
                Err(error!("`{name}(…)` is not an instruction").suggest(name, Verb::ALL.map(Verb::word)))
            }
        }
    }

    fn instruction(&self, verb: Verb, written: &ast::StructExpr) -> Result<Content> {
        let value = match (verb, &written.body) {
            (Verb::Remove, None) => return Ok(Content::Verb(verb, None)),
            // `Add(key: 1)` is short for `Add((key: 1))`.
            (Verb::Add | Verb::Replace, Some(StructBody::Fields(body))) => {
                Node { content: self.record(&body.leading, &body.fields)?, span: self.span(&written.span) }
            }
            (Verb::Add | Verb::Append | Verb::Replace, Some(StructBody::Tuple(body))) if body.elements.len() == 1 => {
                self.node(&body.elements[0].expr)?
            }
            _ => {
                return Err(error!("`{verb}` is written wrongly")
                    .hint("write `Remove`, `Replace(value)`, `Add(value)` or `Append([items])`"));
            }
        };
        Ok(Content::Verb(verb, Some(Box::new(value))))
    }
}

fn expect_new_key(fields: &Fields, name: &str, key: &Span) -> Result<()> {
    let Some(first) = fields.get(name) else { return Ok(()) };
    Err(error!("the key `{name}` is given twice")
        .hint(format!("it is also on line {}; keep one of them", first.key.line_number()))
        .at(key))
}

/// A word without quotes is text, unless it is `true` or `false` in any case.
fn bare_word(word: &str) -> Content {
    match word.to_lowercase().parse::<bool>() {
        Ok(flag) => Content::Bool(flag),
        Err(_) => Content::Text(word.to_owned()),
    }
}

fn read_number(raw: &str) -> Result<f64> {
    // In a list, `1,000` is valid RON for two numbers, and the second gives it away.
    if raw.len() == 3 && raw.starts_with('0') && !raw.contains('.') {
        return Err(comma_in_number());
    }
    let number: Option<f64> = raw.replace('_', "").parse().ok();
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| error!("`{raw}` is not a plain number").hint("write it like 650 or 2.5"))
}

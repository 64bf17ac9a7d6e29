//! Turns RON text into nodes, and RON's errors into advice.

use std::sync::Arc;

use ron2::ast::{self, CommentKind, Expr, StructBody, StructField, Trivia};
use ron2::error::ErrorKind;

use super::node::{Content, Fields, Node, Property, Verb};
use crate::error::{Source, Span};
use crate::{Error, Result, dice, error};

/// A file with nothing but comments reads as an empty record.
pub fn read_ron(source: &Arc<Source>) -> Result<Node> {
    let reader = Reader(source);
    let document = ast::parse_document(&source.text).map_err(|cause| reader.explain(&cause))?;
    match &document.value {
        Some(expr) => reader.node(expr),
        None => Ok(Node { content: Content::Record(Fields::new()), span: source.span(0..0) }),
    }
}

struct Reader<'a>(&'a Arc<Source>);

impl Reader<'_> {
    fn span(&self, span: &ron2::error::Span) -> Span {
        self.0.span(span.start_offset..span.end_offset)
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
            Expr::Error(broken) => return Err(self.explain(&broken.error)),
        };
        Ok(Node { content, span })
    }

    fn list<'e>(&self, items: impl Iterator<Item = &'e Expr<'e>>) -> Result<Content> {
        items.map(|item| self.node(item)).collect::<Result<_>>().map(Content::List)
    }

    fn record(&self, opening: &Trivia, written: &[StructField]) -> Result<Content> {
        let mut fields = Fields::new();
        for field in written {
            let above =
                if fields.is_empty() { [opening, &field.leading].map(Some) } else { [None, Some(&field.leading)] };
            let key = field.name.name.to_string();
            self.insert(&mut fields, key, self.span(&field.name.span), above, &field.value)?;
        }
        Ok(Content::Record(fields))
    }

    fn map(&self, map: &ast::MapExpr) -> Result<Content> {
        let mut fields = Fields::new();
        for property in &map.entries {
            let above = [fields.is_empty().then_some(&map.leading), Some(&property.leading)];
            let key = self.node(&property.key)?;
            let name = match &key.content {
                Content::Text(name) => name.clone(),
                Content::Number(number) => number.to_string(),
                _ => return Err(key.instead_of("a key").hint("a key is text in double quotes, or a number")),
            };
            self.insert(&mut fields, name, key.span, above, &property.value)?;
        }
        Ok(Content::Map(fields))
    }

    fn insert(
        &self,
        fields: &mut Fields,
        name: String,
        key: Span,
        above: [Option<&Trivia>; 2],
        value: &Expr,
    ) -> Result<()> {
        if let Some(first) = fields.get(&name) {
            return Err(error!("the key `{name}` is given twice")
                .hint(format!("it is also on line {}; keep one of them", first.key.line_number()))
                .at(&key));
        }
        let on_own_line = |comment: &&ast::Comment| {
            self.0.text[..comment.span.start_offset].trim_end_matches([' ', '\t']).ends_with('\n')
        };
        let comments = above.into_iter().flatten().flat_map(|trivia| &trivia.comments);
        let comments = comments.filter(|comment| comment.kind == CommentKind::Line).filter(on_own_line);
        let comment = comments.map(|comment| comment.content().trim().to_owned()).collect();
        fields.insert(name, Property { key, comment, value: self.node(value)? });
        Ok(())
    }

    /// A bare word is text, and a record's name means nothing; a few names are instructions.
    fn named(&self, named: &ast::StructExpr) -> Result<Content> {
        const VERBS: [(&str, Verb); 4] =
            [("Add", Verb::Add), ("Append", Verb::Append), ("Remove", Verb::Remove), ("Replace", Verb::Replace)];
        let name = &*named.name.name;
        let verb = VERBS.iter().find(|(word, _)| *word == name).map(|&(_, verb)| verb);
        let inner = match (&named.body, verb) {
            (None, Some(Verb::Remove)) => None,
            (None, None) => {
                return Ok(name.to_lowercase().parse().map_or_else(|_| Content::Text(name.into()), Content::Bool));
            }
            (Some(StructBody::Fields(body)), None) => return self.record(&body.leading, &body.fields),
            (Some(StructBody::Tuple(_)), None) => {
                return Err(error!("`{name}(…)` is not an instruction").suggest(name, VERBS.map(|(word, _)| word)));
            }
            (Some(StructBody::Fields(body)), Some(Verb::Add | Verb::Replace)) => {
                Some(Node { content: self.record(&body.leading, &body.fields)?, span: self.span(&named.span) })
            }
            (Some(StructBody::Tuple(body)), Some(verb)) if verb != Verb::Remove && body.elements.len() == 1 => {
                Some(self.node(&body.elements[0].expr)?)
            }
            _ => {
                return Err(error!("`{name}` is written wrongly")
                    .hint("write `Remove`, `Replace(value)`, `Add(value)` or `Append([items])`"));
            }
        };
        Ok(Content::Verb(verb.unwrap_or(Verb::Remove), inner.map(Box::new)))
    }

    fn explain(&self, cause: &ron2::error::Error) -> Error {
        let span = self.span(cause.span());
        let span = match cause.kind() {
            ErrorKind::Eof => self.0.line(self.0.text.trim_end().lines().count()),
            _ => span,
        };
        common_slip(&span, cause.kind()).unwrap_or_else(|| {
            error!("this is not valid RON: {}", cause.kind())
                .hint("a table looks like (key: 1, other_key: \"text\")")
                .at(&span)
        })
    }
}

fn read_number(raw: &str) -> Result<f64> {
    if raw.len() == 3 && raw.starts_with('0') && !raw.contains('.') {
        return Err(thousands());
    }
    let number: Option<f64> = raw.replace('_', "").parse().ok();
    number
        .filter(|number| number.is_finite())
        .ok_or_else(|| error!("`{raw}` is not a plain number").hint("write it like 650 or 2.5"))
}

fn thousands() -> Error {
    error!("a comma cannot stand inside a number").hint("write 1000 or 1_000, and a point for decimals: 2.5")
}

/// Names the slips that people make most, from the text around where the parser stopped.
fn common_slip(span: &Span, kind: &ErrorKind) -> Option<Error> {
    let source = &span.source;
    let (before, after) = source.text.split_at(span.range.start);
    let in_word = |c: char| c.is_alphanumeric() || "_+-%!$.".contains(c);
    let start = before.trim_end_matches(in_word).len();
    let word = source.span(start..source.text.len() - after.trim_start_matches(in_word).len());
    let line = source.line(span.line_number());
    let code = line.text().split("//").next().unwrap_or_default();
    let value = code.rsplit_once(':').map_or("", |(_, value)| value.trim().trim_end_matches([',', ')', '}']));
    let digit = |c: char| c.is_ascii_digit();
    let earlier = last_code(&source.text[..start]);

    let (error, at) = if let Some(at) = code.find(['“', '”', '‘', '’']) {
        let at = line.range.start + at;
        (error!("curly quotes are not RON").hint("retype them as straight double quotes: \""), source.span(at..at + 3))
    } else if matches!(kind, ErrorKind::ExpectedStringEnd) || code.matches('"').count() % 2 == 1 {
        (error!("this text has no closing quote").hint("end it with \""), line)
    } else if matches!(kind, ErrorKind::ExceededRecursionLimit) {
        (error!("the brackets are nested too deeply").hint("nest them at most 128 deep"), word)
    } else if matches!(kind, ErrorKind::Eof) {
        (error!("the file ends with a bracket still open").hint("add the missing `)`, `]` or `}`"), line)
    } else if word.text().starts_with(digit)
        && before[..start].strip_suffix(',').is_some_and(|number| number.ends_with(digit))
    {
        (thousands(), word)
    } else if dice::looks_like_dice(word.text()) || dice::looks_like_dice(value) {
        (error!("dice need quotes").hint("write them like \"2d6\""), word)
    } else if dice::Band::parse(word.text()).is_some() && source.text[word.range.end..].trim_start().starts_with(':') {
        (
            error!("a row's totals need quotes, in a table with curly brackets")
                .hint(format!("write {{ \"{}\": … }}", word.text())),
            word,
        )
    } else if after.starts_with('=') {
        (error!("a key is followed by a colon, not `=`").hint("write key: value"), span.clone())
    } else if after.starts_with('#') || code.starts_with("--") {
        (error!("this is not how a comment starts in RON").hint("start it with //"), span.clone())
    } else if after.starts_with(';') {
        (error!("values are separated by commas").hint("replace the `;` with `,`"), span.clone())
    } else if after.starts_with(':') && !earlier.contains(['(', '{']) {
        (error!("the file needs brackets round it").hint("put `(` on a line above and `)` on a line below"), line)
    } else if source.text[earlier.len()..start].contains('\n')
        && !earlier.ends_with([',', '(', '[', '{', ':'])
        && !after.starts_with([')', ']', '}'])
        && !matches!(kind, ErrorKind::TrailingCharacters)
    {
        (
            error!("a comma is missing").hint("add `,` after this value"),
            source.span(earlier.len().saturating_sub(1)..earlier.len()),
        )
    } else if matches!(kind, ErrorKind::TrailingCharacters) {
        (
            error!("there is more after the closing bracket").hint("move it inside the brackets, or remove it"),
            span.clone(),
        )
    } else if value.contains(' ') && !value.contains(['"', '(', '[', '{', ',']) || value.contains(['$', '%']) {
        let error = error!("`{value}` is neither a plain number nor quoted text");
        (error.hint("write a number bare, like 650, and text in double quotes"), line.narrowed_to(value))
    } else {
        return None;
    };
    Some(error.at(&at))
}

/// The text up to the last thing in it that is not a comment or blank.
fn last_code(mut text: &str) -> &str {
    loop {
        text = text.trim_end();
        let line_start = text.rfind('\n').map_or(0, |at| at + 1);
        match text[line_start..].find("//") {
            Some(at) => text = &text[..line_start + at],
            None => return text,
        }
    }
}

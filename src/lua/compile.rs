//! Turns a script into bytecode and an outline.

use std::ops::Range;

use full_moon::ast::{Ast, Expression, GenericFor};
use full_moon::node::Node;
use full_moon::visitors::Visitor;

use super::dialect::{IN_ORDER, compiler};
use super::outline::{Basics, Outline};
use super::syntax::{Chain, name_of, with_tree};
use super::{flows, mentions};

#[derive(Debug)]
pub struct Compiled {
    pub bytecode: Vec<u8>,
    pub outline: Outline,
}

#[derive(Debug)]
pub enum Rejection {
    ByLuau(mlua::Error),
    /// Luau's newest syntax may be ahead of the parser's.
    ByParser {
        line: usize,
    },
}

pub fn compile(text: &str) -> Result<Compiled, Rejection> {
    // Luau goes first: its errors are the clearer, and it refuses what is nested too deeply to parse.
    let mut bytecode = compiler().compile(text).map_err(Rejection::ByLuau)?;
    let parsed = with_tree(text, |tree| (outline(tree), bare_loops(tree)));
    let (outline, bare_loops) = parsed.map_err(|line| Rejection::ByParser { line })?;
    if !bare_loops.is_empty() {
        bytecode = compiler().compile(with_loops_in_order(text, &bare_loops)).map_err(Rejection::ByLuau)?;
    }
    Ok(Compiled { bytecode, outline })
}

fn outline(tree: &Ast) -> Outline {
    let (mentions, flows) = (mentions::find(tree), flows::find(tree));
    let basics = Basics { assigned: mentions::assigned_variables(&mentions), labels: flows::plain_labels(&flows) };
    Outline { basics, mentions, flows }
}

/// What stands after `in`, in each `for` that does not use `pairs` or `ipairs`.
fn bare_loops(tree: &Ast) -> Vec<Range<usize>> {
    let mut finder = BareLoops(Vec::new());
    finder.visit_ast(tree);
    finder.0
}

struct BareLoops(Vec<Range<usize>>);

impl Visitor for BareLoops {
    fn visit_generic_for(&mut self, repeat: &GenericFor) {
        if repeat.expressions().iter().next().is_some_and(calls_pairs) {
            return;
        }
        if let (Some(start), Some(end)) = (repeat.in_token().end_position(), repeat.do_token().start_position()) {
            self.0.push(start.bytes()..end.bytes());
        }
    }
}

fn calls_pairs(expression: &Expression) -> bool {
    let Expression::FunctionCall(call) = expression else { return false };
    let chain = Chain::of_call(call);
    let function = chain.variable().map(name_of).unwrap_or_default();
    chain.suffixes.len() == 1 && (function == "pairs" || function == "ipairs")
}

/// Makes `for k in t do` into `for k in __in_order( t )do`. Every line keeps its number.
fn with_loops_in_order(text: &str, loops: &[Range<usize>]) -> String {
    let opening = format!(" {IN_ORDER}(");
    let mut insertions: Vec<(usize, &str)> = Vec::new();
    for subject in loops {
        insertions.extend([(subject.start, opening.as_str()), (subject.end, ")")]);
    }
    insertions.sort_unstable();

    let (mut changed, mut copied) = (String::new(), 0);
    for (at, insertion) in insertions {
        changed.push_str(&text[copied..at]);
        changed.push_str(insertion);
        copied = at;
    }
    changed + &text[copied..]
}

//! Turns a script into bytecode and an outline.

use full_moon::ast::{Ast, Expression, GenericFor};
use full_moon::visitors::Visitor;

use super::dialect::{IN_ORDER, compiler};
use super::edits::{self, Edit};
use super::outline::{Basics, Outline};
use super::syntax::{AccessChain, bytes_of, name_of, with_tree};
use super::variables::Variables;
use super::{flows, loops, mentions};

#[derive(Debug)]
pub struct Compiled {
    pub bytecode: Vec<u8>,
    /// The version for exact odds, if there are loops that may roll.
    pub in_rounds: Option<Vec<u8>>,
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
    let parsed = with_tree(text, |tree| {
        let variables = Variables::of(tree);
        (outline(tree, &variables), loops_in_order(tree), loops::as_rounds(tree, variables))
    });
    let (outline, in_order, as_rounds) = parsed.map_err(|line| Rejection::ByParser { line })?;
    if !in_order.is_empty() {
        bytecode = compiler().compile(edits::apply(text, &in_order)).map_err(Rejection::ByLuau)?;
    }
    let mut in_rounds = None;
    if !as_rounds.is_empty() {
        // The new functions may take it past one of Luau's limits. Odds then run it as it is written.
        in_rounds = compiler().compile(edits::apply(text, as_rounds.iter().chain(&in_order))).ok();
    }
    Ok(Compiled { bytecode, in_rounds, outline })
}

fn outline(tree: &Ast, variables: &Variables) -> Outline {
    let (mentions, flows) = (mentions::find(tree), flows::find(tree));
    let basics = Basics {
        assigned: mentions::assigned_variables(&mentions),
        labels: flows::plain_labels(&flows),
        may_measure_gaps: variables.may_measure_gaps(0..usize::MAX),
    };
    Outline { basics, mentions, flows }
}

/// Makes `for k in t do` into `for k in __in_order( t )do`, unless it uses `pairs` or `ipairs`.
fn loops_in_order(tree: &Ast) -> Vec<Edit> {
    let mut finder = BareLoops(Vec::new());
    finder.visit_ast(tree);
    finder.0
}

struct BareLoops(Vec<Edit>);

impl Visitor for BareLoops {
    fn visit_generic_for(&mut self, repeat: &GenericFor) {
        if !repeat.expressions().iter().next().is_some_and(calls_pairs) {
            self.0.push(Edit::insert(bytes_of(repeat.in_token()).end, format!(" {IN_ORDER}(")));
            self.0.push(Edit::insert(bytes_of(repeat.do_token()).start, ")"));
        }
    }
}

fn calls_pairs(expression: &Expression) -> bool {
    let Expression::FunctionCall(call) = expression else { return false };
    let chain = AccessChain::of_call(call);
    let function = chain.variable().map(name_of).unwrap_or_default();
    chain.suffixes.len() == 1 && (function == "pairs" || function == "ipairs")
}

#[cfg(test)]
mod tests {
    use super::compile;

    /// If it did not compile, odds would only be slower, and no other test would notice.
    #[test]
    fn a_loop_or_a_function_is_made_into_rounds_however_it_ends() {
        for ending in ["t[1]", "t[1][2]", "f(t)", "f{}", "f''", "#t", "(t)", "`{t}`", "t :: any", "function() end"] {
            for script in [
                format!("repeat dice.roll('1d6') until t == {ending} --ok\nreturn 1"),
                format!("while t == {ending} do t = dice.roll('1d6') or {ending} end"),
                format!("local function f(): any return dice.roll('1d6'), {ending} end"),
                format!("function t:f() for _ in t do dice.roll('1d6') end t = {ending};end"),
            ] {
                assert!(compile(&script).unwrap().in_rounds.is_some(), "{script}");
            }
        }
    }
}

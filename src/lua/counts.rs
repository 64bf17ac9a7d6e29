//! Where a script counts with a variable without looking at it, as in `legs += 1` and `log.say("Leg %d", legs)`.
//! If a loop does no more than that with one, its rounds go alike whatever the count has come to.

use std::collections::BTreeSet;

use full_moon::ast::{Assignment, Ast, BinOp, CompoundAssignment, CompoundOp, Expression, FunctionCall, Var};
use full_moon::visitors::Visitor;

use super::syntax::{AccessChain, arguments_of, bytes_of, field_name, name_of};

/// Each is the byte at which a variable's name starts.
#[derive(Default)]
pub struct Counting {
    pub additions: BTreeSet<usize>,
    /// Odds keep no log, so it does not matter what these show.
    pub only_logged: BTreeSet<usize>,
}

impl Counting {
    pub fn of(tree: &Ast, declared: &BTreeSet<String>) -> Self {
        let mut found = Self::default();
        found.visit_ast(tree);
        // A `log` of the script's own may do anything with what it is given.
        if declared.contains("log") || declared.contains("string") {
            found.only_logged.clear();
        }
        found
    }

    fn note_logged(&mut self, shown: &Expression) {
        match shown {
            Expression::Var(Var::Name(name)) => {
                self.only_logged.insert(bytes_of(name).start);
            }
            Expression::BinaryOperator { lhs, binop: BinOp::TwoDots(_), rhs } => {
                self.note_logged(lhs);
                self.note_logged(rhs);
            }
            Expression::InterpolatedString(text) => {
                for part in text.expressions() {
                    self.note_logged(part);
                }
            }
            Expression::FunctionCall(call) => self.note_arguments(call, "string", Some("format")),
            _ => {}
        }
    }

    /// If the call is to that function of the library; or to any of them, if none is named.
    fn note_arguments(&mut self, call: &FunctionCall, library: &str, function: Option<&str>) {
        let chain = AccessChain::of_call(call);
        let [field, arguments] = chain.suffixes[..] else { return };
        let is_the_library = chain.variable().is_some_and(|name| name_of(name) == library);
        if is_the_library && (function.is_none() || field_name(field).as_deref() == function) {
            for argument in arguments_of(arguments).unwrap_or_default() {
                self.note_logged(&argument);
            }
        }
    }
}

/// Only these add up to the same in any order.
fn is_a_small_whole_number(expression: &Expression) -> bool {
    matches!(expression, Expression::Number(digits) if name_of(digits).parse::<u32>().is_ok())
}

impl Visitor for Counting {
    fn visit_assignment(&mut self, assignment: &Assignment) {
        let targets: Vec<_> = assignment.variables().iter().collect();
        let values: Vec<_> = assignment.expressions().iter().collect();
        if let ([Var::Name(target)], [Expression::BinaryOperator { lhs, binop, rhs }]) = (&targets[..], &values[..])
            && let Expression::Var(Var::Name(operand)) = &**lhs
            && name_of(operand) == name_of(target)
            && matches!(binop, BinOp::Plus(_) | BinOp::Minus(_))
            && is_a_small_whole_number(rhs)
        {
            self.additions.extend([bytes_of(target).start, bytes_of(operand).start]);
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        if let Var::Name(target) = assignment.lhs()
            && matches!(assignment.compound_operator(), CompoundOp::PlusEqual(_) | CompoundOp::MinusEqual(_))
            && is_a_small_whole_number(assignment.rhs())
        {
            self.additions.insert(bytes_of(target).start);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.note_arguments(call, "log", None);
    }
}

//! The version of a script that exact odds run. In it, the body of each loop that may roll is a function that makes
//! one round, so that a round can be made again from any state. `script/loops/drivers.lua` has what this calls.
//!
//! `while going() do BODY end` becomes, all on the same lines:
//!
//! ```lua
//! do
//!   local __returned = __loops.repeating(__script, 17, nil, function()
//!     local __more
//!     while __more or (going()) do
//!       if __more then return __loops.AGAIN end
//!       __more = true;
//!       BODY
//!     end
//!     return __loops.DONE
//!   end)
//!   if __returned then return __loops.unpack(__returned) end
//! end
//! ```
//!
//! The body is still inside a real loop, so `break`, `continue` and `return` need no change. If the loop keeps
//! counts, the `nil` is a function that swaps them. A named function that rolls is made a loop of one round, so that
//! its caller goes on only with each different result.

use std::ops::Range;

use full_moon::ast::{
    Ast, Expression, FunctionBody, FunctionDeclaration, GenericFor, LocalFunction, NumericFor, Repeat, While,
};
use full_moon::node::Node;
use full_moon::visitors::Visitor;

use super::edits::Edit;
use super::loop_checks::LoopChecks;
use super::syntax::{bytes_of, end_of, name_of};
use super::variables::Variables;

const PREAMBLE: &str = "local __loops, __script = ...; ";
const ONE_ROUND: &str = " if __more then return __loops.AGAIN end __more = true; ";
const CLOSING: &str = " return __loops.DONE end) if __returned then return __loops.unpack(__returned) end end ";

/// None, if no loop may roll.
pub fn as_rounds(tree: &Ast, variables: Variables) -> Vec<Edit> {
    let mut rewriter = Rewriter { checks: LoopChecks::of(tree, variables), edits: Vec::new() };
    rewriter.visit_ast(tree);
    if !rewriter.edits.is_empty() {
        rewriter.edits.insert(0, Edit::insert(0, PREAMBLE));
    }
    rewriter.edits
}

struct Rewriter {
    checks: LoopChecks,
    edits: Vec<Edit>,
}

/// A function that sets the counts, to 0 if it is given nothing, and returns what they were:
/// `function(__0) legs, __0 = __0 or 0, legs return __0 end`.
fn swap_of(counts: &[&str]) -> String {
    if counts.is_empty() {
        return "nil".to_owned();
    }
    let (mut parameters, mut new_values) = (Vec::new(), Vec::new());
    for number in 0..counts.len() {
        parameters.push(format!("__{number}"));
        new_values.push(format!("__{number} or 0"));
    }
    let [names, parameters, new_values] = [counts.join(", "), parameters.join(", "), new_values.join(", ")];
    let swap = format!("function({parameters}) {names}, {parameters} = {new_values}, {names} return {parameters} end");
    format!("__loops.are_whole({names}) and {swap} or nil")
}

fn round_with(variables: &str) -> String {
    format!("function({variables}) local __more while true do{ONE_ROUND}")
}

impl Rewriter {
    /// A loop is known by its script and the byte at which it starts.
    fn opening(&self, driver: &str, whole_loop: Range<usize>) -> String {
        let (start, swap) = (whole_loop.start, swap_of(&self.checks.counts_of(whole_loop)));
        format!("do local __returned = __loops.{driver}(__script, {start}, {swap}, ")
    }

    fn make_one_round(&mut self, function: &FunctionBody) {
        let Some(first) = function.block().start_position() else { return };
        let (start, end) = (bytes_of(function).start, bytes_of(function.end_token()));
        if self.checks.can_be_one_round(first.bytes()..end.start) {
            let opening = format!(" do local __returned = __loops.once(__script, {start}, function() do ");
            self.edits.push(Edit::insert(first.bytes(), opening));
            self.replace(end, format!(" end{CLOSING}end"));
        }
    }

    fn replace(&mut self, replaced: Range<usize>, text: String) {
        self.edits.push(Edit::replace(replaced, text));
    }

    fn close(&mut self, end: usize) {
        self.edits.push(Edit::insert(end, CLOSING));
    }
}

impl Visitor for Rewriter {
    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.make_one_round(function.body());
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        self.make_one_round(function.body());
    }

    fn visit_while(&mut self, written: &While) {
        let (keyword, end) = (bytes_of(written.while_token()), bytes_of(written.end_token()).end);
        if self.checks.can_be_rounds(keyword.start..end) {
            let opening = self.opening("repeating", keyword.start..end);
            self.replace(keyword, format!("{opening}function() local __more while __more or ("));
            self.replace(bytes_of(written.do_token()), format!(") do{ONE_ROUND}"));
            self.close(end);
        }
    }

    fn visit_repeat(&mut self, written: &Repeat) {
        let (keyword, end) = (bytes_of(written.repeat_token()), end_of(written.until()));
        if self.checks.can_be_rounds(keyword.start..end) {
            let opening = self.opening("repeating", keyword.start..end);
            self.replace(keyword, format!("{opening}function() local __more repeat{ONE_ROUND}"));
            self.close(end);
        }
    }

    fn visit_numeric_for(&mut self, written: &NumericFor) {
        let (start, body) = (bytes_of(written.for_token()).start, bytes_of(written.do_token()));
        let end = bytes_of(written.end_token()).end;
        // Luau sets room aside for a list that `for i = 1, 4` fills, and that changes its length if it has gaps.
        let sizes_a_list =
            matches!(written.end(), Expression::Number(_)) && self.checks.variables.may_measure_gaps(body.start..end);
        if self.checks.can_be_rounds(body.start..end) && !sizes_a_list {
            let counter = name_of(written.index_variable());
            let uses_counter = self.checks.uses(&counter, body.start..end);
            let step = if written.step().is_some() { "" } else { ", 1" };
            let header = start..bytes_of(written.equal_token()).end;
            self.replace(header, format!("{}{uses_counter}, ", self.opening("counting", start..end)));
            self.replace(body, format!("{step}, {}", round_with(&counter)));
            self.close(end);
        }
    }

    fn visit_generic_for(&mut self, written: &GenericFor) {
        let (start, body) = (bytes_of(written.for_token()).start, bytes_of(written.do_token()));
        let end = bytes_of(written.end_token()).end;
        if self.checks.can_be_rounds(body.start..end) {
            let variables: Vec<String> = written.names().iter().map(name_of).collect();
            self.replace(start..bytes_of(written.in_token()).end, self.opening("each", start..end));
            self.replace(body, format!(")({}", round_with(&variables.join(", "))));
            self.close(end);
        }
    }
}

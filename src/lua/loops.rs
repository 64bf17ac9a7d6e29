//! The version of a script that exact odds run. In it, the body of each loop that may roll is a function that makes
//! one round, so that a round can be made again from any state. `script/loops/drivers.lua` has what this calls.
//!
//! `while going() do BODY end` becomes, all on the same lines:
//!
//! ```lua
//! do
//!   local __returned = __loops.repeating(__script, 17, function()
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
//! The body is still inside a real loop, so `break`, `continue` and `return` need no change.

use std::ops::Range;

use full_moon::ast::{Ast, GenericFor, NumericFor, Repeat, While};
use full_moon::visitors::Visitor;

use super::edits::Edit;
use super::loop_checks::LoopChecks;
use super::syntax::{bytes_of, name_of};

const PREAMBLE: &str = "local __loops, __script = ...; ";
const ONE_ROUND: &str = " if __more then return __loops.AGAIN end __more = true; ";
const CLOSING: &str = " return __loops.DONE end) if __returned then return __loops.unpack(__returned) end end ";

/// None, if no loop may roll.
pub fn as_rounds(tree: &Ast) -> Vec<Edit> {
    let mut rewriter = Rewriter { checks: LoopChecks::of(tree), edits: Vec::new() };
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

/// A loop is known by its script and the byte at which it starts.
fn opening(driver: &str, start: usize) -> String {
    format!("do local __returned = __loops.{driver}(__script, {start}, ")
}

fn round_with(variables: &str) -> String {
    format!("function({variables}) local __more while true do{ONE_ROUND}")
}

impl Rewriter {
    fn replace(&mut self, replaced: Range<usize>, text: String) {
        self.edits.push(Edit::replace(replaced, text));
    }

    fn close(&mut self, end: usize) {
        self.edits.push(Edit::insert(end, CLOSING));
    }
}

impl Visitor for Rewriter {
    fn visit_while(&mut self, repeat: &While) {
        let (keyword, end) = (bytes_of(repeat.while_token()), bytes_of(repeat.end_token()).end);
        if self.checks.can_be_rounds(keyword.start..end) {
            let opening = opening("repeating", keyword.start);
            self.replace(keyword, format!("{opening}function() local __more while __more or ("));
            self.replace(bytes_of(repeat.do_token()), format!(") do{ONE_ROUND}"));
            self.close(end);
        }
    }

    fn visit_repeat(&mut self, repeat: &Repeat) {
        let (keyword, end) = (bytes_of(repeat.repeat_token()), bytes_of(repeat.until()).end);
        if self.checks.can_be_rounds(keyword.start..end) {
            let opening = opening("repeating", keyword.start);
            self.replace(keyword, format!("{opening}function() local __more repeat{ONE_ROUND}"));
            self.close(end);
        }
    }

    fn visit_numeric_for(&mut self, repeat: &NumericFor) {
        let (start, body) = (bytes_of(repeat.for_token()).start, bytes_of(repeat.do_token()));
        let end = bytes_of(repeat.end_token()).end;
        if self.checks.can_be_rounds(body.start..end) {
            let counter = name_of(repeat.index_variable());
            let uses_counter = self.checks.uses(&counter, body.start..end);
            let step = if repeat.step().is_some() { "" } else { ", 1" };
            let header = start..bytes_of(repeat.equal_token()).end;
            self.replace(header, format!("{}{uses_counter}, ", opening("counting", start)));
            self.replace(body, format!("{step}, {}", round_with(&counter)));
            self.close(end);
        }
    }

    fn visit_generic_for(&mut self, repeat: &GenericFor) {
        let (start, body) = (bytes_of(repeat.for_token()).start, bytes_of(repeat.do_token()));
        let end = bytes_of(repeat.end_token()).end;
        if self.checks.can_be_rounds(body.start..end) {
            let variables: Vec<String> = repeat.names().iter().map(name_of).collect();
            self.replace(start..bytes_of(repeat.in_token()).end, opening("each", start));
            self.replace(body, format!(")({}", round_with(&variables.join(", "))));
            self.close(end);
        }
    }
}

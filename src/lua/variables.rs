//! What a script does with its own variables. Each is known by its name alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use full_moon::ast::{
    Assignment, Ast, Expression, GenericFor, Index, LocalAssignment, LocalFunction, Parameter, Suffix, UnOp, Var,
};
use full_moon::visitors::Visitor;

use super::syntax::{AccessChain, bytes_of, field_name, name_of};

#[derive(Default)]
pub struct Variables {
    /// One of these may hide a library of the same name.
    pub declared: BTreeSet<String>,
    /// As in `list[at] = …`, by the byte at which that starts.
    filled_by_place: BTreeMap<usize, String>,
    /// As in `#list`.
    measured: BTreeSet<String>,
}

impl Variables {
    pub fn of(tree: &Ast) -> Self {
        let mut found = Self::default();
        found.visit_ast(tree);
        found
    }

    /// Whether it takes the length of a list that this part of it may have left gaps in.
    pub fn may_measure_gaps(&self, part: Range<usize>) -> bool {
        self.filled_by_place.range(part).any(|(_, list)| self.measured.contains(list))
    }
}

fn last_name(chain: &AccessChain) -> Option<String> {
    match chain.suffixes.last() {
        Some(suffix) => field_name(suffix),
        None => chain.variable().map(name_of),
    }
}

impl Visitor for Variables {
    fn visit_local_assignment(&mut self, assignment: &LocalAssignment) {
        self.declared.extend(assignment.names().iter().map(name_of));
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.declared.insert(name_of(function.name()));
    }

    fn visit_generic_for(&mut self, each: &GenericFor) {
        self.declared.extend(each.names().iter().map(name_of));
    }

    fn visit_parameter(&mut self, parameter: &Parameter) {
        if let Parameter::Name(name) = parameter {
            self.declared.insert(name_of(name));
        }
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        for mut target in assignment.variables().iter().filter_map(AccessChain::of_variable) {
            if let Some(Suffix::Index(Index::Brackets { .. })) = target.suffixes.pop()
                && let Some(list) = last_name(&target)
            {
                self.filled_by_place.insert(bytes_of(target.start).start, list);
            }
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        let Expression::UnaryOperator { unop: UnOp::Hash(_), expression } = expression else { return };
        match &**expression {
            Expression::Var(Var::Name(name)) => self.measured.extend([name_of(name)]),
            Expression::Var(part) => self.measured.extend(AccessChain::of_variable(part).as_ref().and_then(last_name)),
            _ => {}
        }
    }
}

//! Finds each use of a variable in a script.

use std::collections::BTreeSet;

use full_moon::ast::{Assignment, Ast, CompoundAssignment, FunctionBody, FunctionCall, FunctionDeclaration, Var};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

use super::outline::{Mention, Mentions};
use super::syntax::{AccessChain, arguments_of, field_name, line_of, name_of, quoted_text};

pub fn find(tree: &Ast) -> Mentions {
    let mut finder = MentionFinder::default();
    finder.visit_ast(tree);
    finder.found
}

pub fn assigned_variables(mentions: &Mentions) -> BTreeSet<String> {
    let assigned = mentions.all.iter().filter(|mention| mention.is_set && mention.field.is_none());
    assigned.map(|mention| mention.variable.clone()).collect()
}

#[derive(Default)]
struct MentionFinder {
    found: Mentions,
}

impl MentionFinder {
    fn add_target(&mut self, target: &Var) {
        let mention = match (target, AccessChain::of_variable(target)) {
            (Var::Name(name), _) => Some(bare(name)),
            (_, Some(chain)) if chain.suffixes.len() == 1 => of_chain(&chain).filter(|mention| mention.field.is_some()),
            _ => None,
        };
        if let Some(mention) = mention {
            self.found.all.push(Mention { is_set: true, ..mention });
        }
    }
}

impl Visitor for MentionFinder {
    fn visit_function_body(&mut self, body: &FunctionBody) {
        let (opening, _) = body.parameters_parentheses().tokens();
        self.found.functions.push(line_of(opening)..=line_of(body.end_token()));
    }

    fn visit_var(&mut self, variable: &Var) {
        match (variable, AccessChain::of_variable(variable)) {
            (Var::Name(name), _) => self.found.all.push(bare(name)),
            (_, Some(chain)) => self.found.all.extend(of_chain(&chain)),
            _ => {}
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.found.all.extend(of_chain(&AccessChain::of_call(call)));
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        for target in assignment.variables() {
            self.add_target(target);
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        self.add_target(assignment.lhs());
    }

    /// `function f() end` sets `f`, and `function t.f() end` a field of `t`.
    fn visit_function_declaration(&mut self, declaration: &FunctionDeclaration) {
        let mut names = declaration.name().names().iter().chain(declaration.name().method_name());
        if let Some(variable) = names.next() {
            self.found.all.push(Mention { is_set: true, field: names.next().map(name_of), ..bare(variable) });
        }
    }
}

fn bare(variable: &TokenReference) -> Mention {
    Mention { line: line_of(variable), variable: name_of(variable), field: None, is_set: false, arguments: Vec::new() }
}

fn of_chain(chain: &AccessChain) -> Option<Mention> {
    let field = chain.suffixes.first().and_then(|suffix| field_name(suffix));
    let after_field = chain.suffixes.get(usize::from(field.is_some()));
    let arguments = after_field.and_then(|suffix| arguments_of(suffix)).unwrap_or_default();
    let mut arguments: Vec<Option<String>> = arguments.iter().map(|argument| quoted_text(argument)).collect();
    while arguments.last() == Some(&None) {
        arguments.pop();
    }
    Some(Mention { field, arguments, ..bare(chain.variable()?) })
}

//! Finds how text moves through a script, so that a label can be followed to the roll that bears it.

use std::collections::{BTreeMap, BTreeSet};

use full_moon::ast::{
    Assignment, Ast, BinOp, Call, Expression, Field, FunctionBody, FunctionCall, FunctionDeclaration, GenericFor,
    Index, LocalAssignment, LocalFunction, Parameter, Prefix, Return, Suffix, TableConstructor, Var,
};
use full_moon::tokenizer::Token;
use full_moon::visitors::Visitor;

use super::outline::{Flows, LABELLED, Origin, Slot};
use super::syntax::{AccessChain, arguments_of, field_name, is_ellipsis, line_of, name_of, quoted_text, text_in};

/// Their functions go by both names, so that `dice.roll` is not taken for a helper's `fate.roll`.
const LIBRARIES: [&str; 2] = ["dice", "time"];
/// With no label, these do not go by their procedure's name.
const NAMELESS: [&str; 2] = ["time.pass", "dice.lookup"];
/// `...` may fill any argument, and no label comes later than this.
const MOST_ARGUMENTS: usize = 6;

pub fn find(tree: &Ast) -> Flows {
    let mut finder = FlowFinder::default();
    finder.visit_ast(tree);
    finder.found
}

/// The labels that are written out in the call that rolls.
pub fn plain_labels(flows: &Flows) -> BTreeSet<String> {
    let mut labels = BTreeSet::new();
    for flow in &flows.all {
        if let (Slot::Argument(function, position), Origin::Text(label), _) = flow
            && LABELLED.contains(&(function, *position))
        {
            labels.insert(label.clone());
        }
    }
    labels
}

#[derive(Default)]
struct FlowFinder {
    found: Flows,
    /// The name of each function that has one, by where its body starts.
    named: BTreeMap<usize, String>,
    /// The functions that the visit is inside, innermost last.
    within: Vec<Option<String>>,
    /// Whether the next text in quotes is the label in a call of `dice.modify`.
    skips_next_text: bool,
}

impl FlowFinder {
    fn add(&mut self, slot: &Slot, origins: Vec<Origin>, line: usize) {
        for origin in origins {
            self.found.all.push((slot.clone(), origin, line));
        }
    }

    fn add_value(&mut self, slot: &Slot, value: &Expression) {
        self.add(slot, origins_of(value), line_of(value));
    }

    /// Where such a value is written is of no use to anyone.
    fn add_unwritten(&mut self, slot: &Slot, origin: Origin) {
        self.add(slot, vec![origin], 0);
    }

    fn name_function(&mut self, name: String, body: &FunctionBody) {
        self.named.insert(start_of(body), name);
    }

    /// `value` is missing for the second of `a, b = f()`.
    fn assign(&mut self, slot: &Slot, value: Option<&Expression>) {
        match (value, slot) {
            (Some(Expression::Function(function)), Slot::Variable(name) | Slot::Field(name)) => {
                self.name_function(name.clone(), function.body());
            }
            (Some(value), _) => self.add_value(slot, value),
            (None, _) => self.add_unwritten(slot, Origin::Unknown),
        }
    }

    fn add_calls(&mut self, chain: &AccessChain) {
        for (at, suffix) in chain.suffixes.iter().enumerate() {
            let (Some(arguments), Some(function)) = (arguments_of(suffix), callee(chain, at)) else { continue };
            if function == "dice.modify" {
                self.skips_next_text = arguments.first().is_some_and(|label| quoted_text(label).is_some());
            }
            for (position, argument) in arguments.iter().enumerate() {
                self.add_value(&Slot::Argument(function.clone(), position), argument);
            }
            if LABELLED
                .iter()
                .any(|&(rolls, label)| rolls == function && !NAMELESS.contains(&rolls) && arguments.len() <= label)
            {
                self.found.unlabelled_rolls.push(line_of(*suffix));
            }
            if arguments.last().is_some_and(|last| is_several_values(last)) {
                for position in arguments.len()..MOST_ARGUMENTS {
                    self.add_unwritten(&Slot::Argument(function.clone(), position), Origin::Unknown);
                }
            }
        }
    }
}

impl Visitor for FlowFinder {
    fn visit_string_literal(&mut self, token: &Token) {
        if !std::mem::take(&mut self.skips_next_text) {
            self.found.words.extend(text_in(token));
        }
    }

    fn visit_index(&mut self, index: &Index) {
        if let Index::Dot { name, .. } = index {
            self.found.words.insert(name_of(name));
        }
    }

    fn visit_local_assignment(&mut self, assignment: &LocalAssignment) {
        let mut values = assignment.expressions().iter();
        if !assignment.expressions().is_empty() {
            for name in assignment.names() {
                self.assign(&Slot::Variable(name_of(name)), values.next());
            }
        }
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        let mut values = assignment.expressions().iter();
        for target in assignment.variables() {
            let value = values.next();
            if let Some(slot) = slot_of(target) {
                self.assign(&slot, value);
            }
        }
    }

    fn visit_generic_for(&mut self, repeat: &GenericFor) {
        for name in repeat.names() {
            self.assign(&Slot::Variable(name_of(name)), None);
        }
    }

    fn visit_table_constructor(&mut self, table: &TableConstructor) {
        let fields: Vec<(String, &Expression)> = table.fields().iter().filter_map(named_field).collect();
        for (key, value) in &fields {
            self.found.words.insert(key.clone());
            self.assign(&Slot::Field(key.clone()), Some(value));
        }
        // An input's declaration makes a field of `input`, which holds whatever is typed for it.
        if let Some(input) = fields.iter().find(|(key, _)| key == "name").and_then(|(_, name)| quoted_text(name))
            && fields.iter().any(|(key, _)| key == "default" || key == "choices")
        {
            self.assign(&Slot::Field(input), None);
        }
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.name_function(name_of(function.name()), function.body());
    }

    fn visit_function_declaration(&mut self, function: &FunctionDeclaration) {
        if let Some(name) = function.name().names().iter().chain(function.name().method_name()).last() {
            self.name_function(name_of(name), function.body());
        }
    }

    fn visit_function_body(&mut self, body: &FunctionBody) {
        let name = self.named.remove(&start_of(body));
        for (position, parameter) in body.parameters().iter().enumerate() {
            let Parameter::Name(parameter) = parameter else { continue };
            let origin = match &name {
                Some(function) => Origin::Slot(Slot::Argument(function.clone(), position)),
                None => Origin::Unknown,
            };
            self.add_unwritten(&Slot::Variable(name_of(parameter)), origin);
        }
        self.within.push(name);
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.within.pop();
    }

    fn visit_return(&mut self, statement: &Return) {
        if let (Some(Some(function)), Some(value)) = (self.within.last().cloned(), statement.returns().iter().next()) {
            self.add_value(&Slot::Returned(function), value);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        self.add_calls(&AccessChain::of_call(call));
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Some(chain) = AccessChain::of_variable(variable) {
            self.add_calls(&chain);
        }
    }
}

fn start_of(body: &FunctionBody) -> usize {
    body.parameters_parentheses().tokens().0.token().start_position().bytes()
}

fn named_field(field: &Field) -> Option<(String, &Expression)> {
    match field {
        Field::NameKey { key, value, .. } => Some((name_of(key), value)),
        Field::ExpressionKey { key, value, .. } => Some((quoted_text(key)?, value)),
        _ => None,
    }
}

/// The last name in the first `length` suffixes of a chain, or its variable if `length` is 0.
fn last_name(chain: &AccessChain, length: usize) -> Option<String> {
    let variable = chain.variable().map(name_of);
    let Some(last) = length.checked_sub(1) else { return variable };
    let field = field_name(chain.suffixes[last])?;
    match variable {
        Some(library) if last == 0 && LIBRARIES.contains(&library.as_str()) => Some(format!("{library}.{field}")),
        _ => Some(field),
    }
}

/// The name of the function that a chain's suffix calls.
fn callee(chain: &AccessChain, at: usize) -> Option<String> {
    match chain.suffixes[at] {
        Suffix::Call(Call::MethodCall(method)) => Some(name_of(method.name())),
        _ => last_name(chain, at),
    }
}

fn slot_of(variable: &Var) -> Option<Slot> {
    match (variable, AccessChain::of_variable(variable)) {
        (Var::Name(name), _) => Some(Slot::Variable(name_of(name))),
        (_, Some(chain)) => last_name(&chain, chain.suffixes.len()).map(Slot::Field),
        _ => None,
    }
}

/// `...` or `unpack(list)`.
fn is_several_values(expression: &Expression) -> bool {
    match expression {
        Expression::FunctionCall(call) => {
            let chain = AccessChain::of_call(call);
            callee(&chain, chain.suffixes.len() - 1).is_some_and(|function| function == "unpack")
        }
        _ => is_ellipsis(expression),
    }
}

/// Where an expression's value may come from, if it can be text.
fn origins_of(expression: &Expression) -> Vec<Origin> {
    match expression {
        Expression::String(token) => Vec::from_iter(text_in(token).map(Origin::Text)),
        Expression::Parentheses { expression, .. } => origins_of(expression),
        Expression::Var(variable) => vec![slot_of(variable).map_or(Origin::Unknown, Origin::Slot)],
        Expression::FunctionCall(call) => vec![origin_of_call(&AccessChain::of_call(call))],
        Expression::BinaryOperator { lhs, binop, rhs } => match binop {
            BinOp::And(_) => origins_of(rhs),
            BinOp::Or(_) => [origins_of(lhs), origins_of(rhs)].concat(),
            BinOp::TwoDots(_) => origins_of_joined(expression),
            _ => Vec::new(),
        },
        Expression::InterpolatedString(text) => {
            let pieces = text.segments().map(|segment| &segment.literal).chain([text.last_string()]);
            vec![Origin::Pieces(pieces.filter_map(|piece| text_in(piece)).collect())]
        }
        _ if is_several_values(expression) => vec![Origin::Unknown],
        Expression::Number(_)
        | Expression::Symbol(_)
        | Expression::UnaryOperator { .. }
        | Expression::Function(_)
        | Expression::TableConstructor(_) => Vec::new(),
        _ => vec![Origin::Unknown],
    }
}

fn origin_of_call(chain: &AccessChain) -> Origin {
    let last = chain.suffixes.len() - 1;
    let Some(function) = callee(chain, last) else { return Origin::Unknown };
    if function != "format" {
        return Origin::Slot(Slot::Returned(function));
    }
    let format = match chain.start {
        Prefix::Expression(text) => quoted_text(text),
        _ => arguments_of(chain.suffixes[last]).and_then(|arguments| quoted_text(arguments.first()?)),
    };
    let Some(format) = format else { return Origin::Unknown };
    // A `%` is followed by any digits and then a letter, as in `%s` or `%02d`.
    let mut parts = format.split('%');
    let mut pieces = Vec::from_iter(parts.next().map(str::to_owned));
    for part in parts {
        pieces.push(part.split_once(char::is_alphabetic).map_or(part, |(_, rest)| rest).to_owned());
    }
    Origin::Pieces(pieces)
}

/// For `a .. b .. c`. What follows a colon only says whose roll it is, so `label .. ": " .. who` is `label`.
fn origins_of_joined(joined: &Expression) -> Vec<Origin> {
    let mut operands = Vec::new();
    let mut rest = joined;
    while let Expression::BinaryOperator { lhs, binop: BinOp::TwoDots(_), rhs } = rest {
        operands.push(&**lhs);
        rest = rhs;
    }
    operands.push(rest);
    if quoted_text(operands[1]).is_some_and(|second| second.starts_with(':')) {
        return origins_of(operands[0]);
    }
    vec![Origin::Pieces(operands.into_iter().map(|operand| quoted_text(operand).unwrap_or_default()).collect())]
}

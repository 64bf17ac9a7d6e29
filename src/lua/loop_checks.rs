//! Which loops are worth making into functions, and would mean the same as one. Leaving a loop as it is can make
//! odds slow, but never wrong, so every doubt goes that way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use full_moon::ast::{
    Assignment, Ast, BinOp, Block, CompoundAssignment, Expression, Field, FunctionBody, FunctionCall,
    FunctionDeclaration, LocalAssignment, Parameter, Prefix, Stmt, Suffix, Var, VarExpression,
};
use full_moon::tokenizer::TokenReference;
use full_moon::visitors::Visitor;

use super::counts::Counting;
use super::syntax::{AccessChain, bytes_of, is_ellipsis, name_of};
use super::variables::Variables;

const NEVER_ROLL: [&str; 14] = [
    "assert", "error", "ipairs", "log", "map", "math", "next", "pairs", "print", "string", "table", "tonumber",
    "tostring", "type",
];
/// These may roll, but cannot set a script's variables.
const HOST_LIBRARIES: [&str; 4] = ["dice", "ledger", "run", "time"];

/// Bytes at which something starts.
type Positions = BTreeSet<usize>;

fn any_within(positions: &Positions, bytes: Range<usize>) -> bool {
    positions.range(bytes).next().is_some()
}

#[derive(Default)]
pub struct LoopChecks {
    uses: BTreeMap<String, Positions>,
    calls_that_may_roll: Positions,
    calls_of_dice: Positions,
    /// What would not work, or work otherwise, inside a new function.
    obstacles: Positions,
    pub variables: Variables,
    counting: Counting,
    /// The variables that its own function has, by where each loop starts.
    variables_at: BTreeMap<usize, BTreeSet<String>>,
    /// Variables that are used by a function other than their own.
    used_from_within: BTreeSet<String>,
}

impl LoopChecks {
    pub fn of(tree: &Ast, variables: Variables) -> Self {
        let counting = Counting::of(tree, &variables.declared);
        let mut scan = LoopScan { found: Self { variables, counting, ..Self::default() }, ..LoopScan::default() };
        scan.visit_ast(tree);
        scan.finish()
    }

    pub fn can_be_rounds(&self, body: Range<usize>) -> bool {
        any_within(&self.calls_that_may_roll, body.clone()) && !any_within(&self.obstacles, body)
    }

    pub fn can_be_one_round(&self, body: Range<usize>) -> bool {
        any_within(&self.calls_of_dice, body.clone()) && self.can_be_rounds(body)
    }

    pub fn uses(&self, variable: &str, body: Range<usize>) -> bool {
        self.uses.get(variable).is_some_and(|uses| any_within(uses, body))
    }

    /// The variables that a loop adds to, and that nothing can look at until it has ended.
    pub fn counts_of(&self, whole_loop: Range<usize>) -> Vec<&str> {
        let Counting { additions, only_logged, .. } = &self.counting;
        let mut counts = Vec::new();
        for variable in self.variables_at.get(&whole_loop.start).into_iter().flatten() {
            let Some(uses) = self.uses.get(variable) else { continue };
            let uses = || uses.range(whole_loop.clone());
            if uses().any(|at| additions.contains(at))
                && uses().all(|at| additions.contains(at) || only_logged.contains(at))
                && !self.used_from_within.contains(variable)
            {
                counts.push(variable.as_str());
            }
        }
        counts
    }
}

#[derive(Default)]
struct LoopScan {
    found: LoopChecks,
    /// The variables of each function that the visit is inside, and how many there were as each block began.
    functions: Vec<Vec<String>>,
    blocks: Vec<usize>,
    /// Variables that are set by a function other than their own.
    set_from_within: BTreeSet<String>,
    calls_of_own_functions: Positions,
    /// Sums, comparisons and the like, whose operands Lua may read in either order.
    operations: Vec<Range<usize>>,
}

impl LoopScan {
    /// In `hull - damage()`, if `damage` sets `hull`, Lua takes the new value of a variable of the same function and
    /// the old value of any other. So there a new function could change the result.
    fn finish(mut self) -> LoopChecks {
        let mut changeable = Positions::new();
        for variable in &self.set_from_within {
            changeable.extend(self.found.uses.get(variable).into_iter().flatten());
        }
        for operation in &self.operations {
            if let Some(&read) = changeable.range(operation.clone()).next()
                && any_within(&self.calls_of_own_functions, read..operation.end)
            {
                self.found.obstacles.insert(operation.start);
            }
        }
        self.found
    }

    fn note_use(&mut self, variable: &TokenReference) {
        let name = name_of(variable);
        if self.is_of_another_function(&name) {
            self.found.used_from_within.insert(name.clone());
        }
        self.found.uses.entry(name).or_default().insert(bytes_of(variable).start);
    }

    fn note_setting(&mut self, variable: &TokenReference) {
        let name = name_of(variable);
        if self.is_of_another_function(&name) {
            self.set_from_within.insert(name);
        }
    }

    fn is_of_another_function(&self, variable: &String) -> bool {
        self.functions.last().is_some_and(|own| !own.contains(variable))
    }

    fn note_calls(&mut self, chain: &AccessChain) {
        let declared = &self.found.variables.declared;
        let library = chain.variable().map(name_of).filter(|name| !declared.contains(name)).unwrap_or_default();
        for suffix in &chain.suffixes {
            let Suffix::Call(call) = suffix else { continue };
            if NEVER_ROLL.contains(&library.as_str()) {
                continue;
            }
            self.found.calls_that_may_roll.insert(bytes_of(call).start);
            if library == "dice" {
                self.found.calls_of_dice.insert(bytes_of(call).start);
            }
            if !HOST_LIBRARIES.contains(&library.as_str()) {
                self.calls_of_own_functions.insert(bytes_of(call).start);
            }
        }
    }
}

impl Visitor for LoopScan {
    fn visit_function_body(&mut self, body: &FunctionBody) {
        let mut parameters = Vec::new();
        for parameter in body.parameters() {
            if let Parameter::Name(name) = parameter {
                parameters.push(name_of(name));
            }
        }
        self.functions.push(parameters);
    }

    fn visit_function_body_end(&mut self, _: &FunctionBody) {
        self.functions.pop();
    }

    fn visit_block(&mut self, _: &Block) {
        self.blocks.push(self.functions.last().map_or(0, Vec::len));
    }

    fn visit_block_end(&mut self, _: &Block) {
        if let (Some(count), Some(variables)) = (self.blocks.pop(), self.functions.last_mut()) {
            variables.truncate(count);
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        let is_a_loop =
            matches!(statement, Stmt::While(_) | Stmt::Repeat(_) | Stmt::NumericFor(_) | Stmt::GenericFor(_));
        if is_a_loop && let Some(variables) = self.functions.last() {
            self.found.variables_at.insert(bytes_of(statement).start, variables.iter().cloned().collect());
        }
    }

    fn visit_local_assignment_end(&mut self, assignment: &LocalAssignment) {
        if let Some(variables) = self.functions.last_mut() {
            variables.extend(assignment.names().iter().map(name_of));
        }
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        for target in assignment.variables() {
            match target {
                Var::Name(name) => self.note_setting(name),
                _ => self.operations.push(bytes_of(assignment)),
            }
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        if let Var::Name(name) = assignment.lhs() {
            self.note_setting(name);
        }
        self.operations.push(bytes_of(assignment));
    }

    fn visit_function_declaration(&mut self, declaration: &FunctionDeclaration) {
        if let Some(variable) = declaration.name().names().iter().next() {
            self.note_use(variable);
            self.note_setting(variable);
        }
    }

    fn visit_expression(&mut self, expression: &Expression) {
        match expression {
            Expression::BinaryOperator { binop: BinOp::And(_) | BinOp::Or(_), .. } => {}
            Expression::BinaryOperator { .. } => self.operations.push(bytes_of(expression)),
            _ if is_ellipsis(expression) => {
                self.found.obstacles.insert(bytes_of(expression).start);
            }
            _ => {}
        }
    }

    fn visit_field(&mut self, field: &Field) {
        if matches!(field, Field::ExpressionKey { .. }) {
            self.operations.push(bytes_of(field));
        }
    }

    fn visit_var_expression(&mut self, part: &VarExpression) {
        self.operations.push(bytes_of(part));
        self.note_calls(&AccessChain { start: part.prefix(), suffixes: part.suffixes().collect() });
    }

    fn visit_var(&mut self, variable: &Var) {
        if let Var::Name(name) = variable {
            self.note_use(name);
        }
    }

    fn visit_prefix(&mut self, prefix: &Prefix) {
        if let Prefix::Name(name) = prefix {
            self.note_use(name);
        }
    }

    fn visit_function_call(&mut self, call: &FunctionCall) {
        // Luau makes some calls, such as `math.min`, into operations.
        self.operations.push(bytes_of(call));
        self.note_calls(&AccessChain::of_call(call));
    }
}

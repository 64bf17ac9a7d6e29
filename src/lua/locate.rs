//! Where things are in a script, for an error to point at. The script is parsed again, since errors are rare.

use std::ops::Range;
use std::sync::Arc;

use full_moon::ast::{
    Assignment, CompoundAssignment, FunctionDeclaration, LocalAssignment, LocalFunction, Return, Var,
};
use full_moon::tokenizer::{Token, TokenReference};
use full_moon::visitors::Visitor;

use super::syntax::{AccessChain, field_name, line_of, name_of, text_in, with_tree};
use crate::error::{Source, Span};

/// A name or some quoted text, and where it stands.
#[derive(Clone)]
pub struct Word {
    pub text: String,
    pub span: Span,
}

/// A variable and the fields that follow it: `data`, `prices`, `plot`.
pub type Path = Vec<String>;

pub struct Landmarks {
    source: Arc<Source>,
    words: Vec<Word>,
    locals: Vec<Word>,
    returns: Vec<usize>,
    /// Each with its line.
    paths: Vec<(usize, Path)>,
    targets: Vec<(usize, Target)>,
}

/// What an assignment sets.
pub enum Target {
    Variable(String),
    Part(Path),
}

impl Landmarks {
    /// `source` must have compiled.
    pub fn of(source: &Arc<Source>) -> Self {
        let mut landmarks = Self {
            source: source.clone(),
            words: Vec::new(),
            locals: Vec::new(),
            returns: Vec::new(),
            paths: Vec::new(),
            targets: Vec::new(),
        };
        // With no tree there are no landmarks, and errors point at the first line.
        with_tree(&source.text, |tree| landmarks.visit_ast(tree)).unwrap_or_default();
        landmarks
    }

    /// Where a name first stands, in quotes or out of them; or else the first line.
    pub fn first(&self, name: &str) -> Span {
        self.span_of(self.words.iter().find(|word| word.text == name))
    }

    pub fn declaration(&self, variable: &str) -> Span {
        self.span_of(self.locals.iter().find(|local| local.text == variable))
    }

    pub fn locals(&self) -> impl Iterator<Item = &str> {
        self.locals.iter().map(|local| local.text.as_str())
    }

    pub fn last_return(&self) -> Span {
        self.source.line(self.returns.iter().copied().max().unwrap_or(1))
    }

    pub fn paths_on(&self, line: usize) -> impl Iterator<Item = &Path> {
        self.paths.iter().filter(move |(own, _)| *own == line).map(|(_, path)| path)
    }

    pub fn target_on(&self, line: usize) -> Option<&Target> {
        self.targets.iter().rfind(|(own, _)| *own == line).map(|(_, target)| target)
    }

    fn span_of(&self, word: Option<&Word>) -> Span {
        word.map_or_else(|| self.source.line(1), |word| word.span.clone())
    }

    fn word(&self, text: String, bytes: Range<usize>) -> Word {
        Word { span: self.source.span(bytes).narrowed_to(&text), text }
    }

    fn add_local(&mut self, name: &TokenReference) {
        self.locals.push(self.word(name_of(name), bytes_of(name)));
    }

    fn add_target(&mut self, variable: &Var) {
        let target = match variable {
            Var::Name(name) => Target::Variable(name_of(name)),
            _ => Target::Part(path_of(variable)),
        };
        self.targets.push((line_of(variable), target));
    }
}

impl Visitor for Landmarks {
    fn visit_identifier(&mut self, token: &Token) {
        self.words.push(self.word(token.to_string(), bytes_of(token)));
    }

    fn visit_string_literal(&mut self, token: &Token) {
        self.words.push(self.word(text_in(token).unwrap_or_default(), bytes_of(token)));
    }

    fn visit_local_assignment(&mut self, assignment: &LocalAssignment) {
        for name in assignment.names() {
            self.add_local(name);
        }
    }

    fn visit_local_function(&mut self, function: &LocalFunction) {
        self.add_local(function.name());
    }

    fn visit_return(&mut self, statement: &Return) {
        self.returns.push(line_of(statement));
    }

    fn visit_var(&mut self, variable: &Var) {
        self.paths.push((line_of(variable), path_of(variable)));
    }

    fn visit_assignment(&mut self, assignment: &Assignment) {
        if let Some(first) = assignment.variables().iter().next() {
            self.add_target(first);
        }
    }

    fn visit_compound_assignment(&mut self, assignment: &CompoundAssignment) {
        self.add_target(assignment.lhs());
    }

    fn visit_function_declaration(&mut self, declaration: &FunctionDeclaration) {
        let path: Path = declaration.name().names().iter().map(name_of).collect();
        let target = if let [only] = &path[..] { Target::Variable(only.clone()) } else { Target::Part(path) };
        self.targets.push((line_of(declaration), target));
    }
}

fn bytes_of(token: &Token) -> Range<usize> {
    token.start_position().bytes()..token.end_position().bytes()
}

/// As far as its fields are written out.
fn path_of(variable: &Var) -> Path {
    let Some(chain) = AccessChain::of_variable(variable) else { return Path::new() };
    let Some(root) = chain.variable() else { return Path::new() };
    let fields = chain.suffixes.iter().map_while(|suffix| field_name(suffix));
    [name_of(root)].into_iter().chain(fields).collect()
}

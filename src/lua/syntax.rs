//! Small questions about the parser's tree.

use std::borrow::Cow;
use std::ops::Range;
use std::thread;

use full_moon::ast::{Ast, Call, Expression, FunctionArgs, FunctionCall, Index, Prefix, Suffix, Var};
use full_moon::node::Node;
use full_moon::tokenizer::{Symbol, Token, TokenReference, TokenType};

/// The parser recurses, as deep as the 1,000 levels that Luau allows. Only what is used of this is real memory.
const PARSER_STACK_BYTES: usize = 256 << 20;

/// Parses a script that Luau has accepted, and lets `read` look at the tree. The error is the line at fault.
pub fn with_tree<T: Send>(text: &str, read: impl FnOnce(&Ast) -> T + Send) -> Result<T, usize> {
    // Luau takes a form feed or a vertical tab for a space, and the parser does not.
    let text = text.replace(['\x0b', '\x0c'], " ");
    let parse = || match full_moon::parse(&text) {
        Ok(tree) => Ok(read(&tree)),
        Err(faults) => Err(faults.first().map_or(1, |fault| fault.range().0.line())),
    };
    thread::scope(|scope| match thread::Builder::new().stack_size(PARSER_STACK_BYTES).spawn_scoped(scope, parse) {
        Ok(parser) => parser.join().unwrap_or(Err(1)),
        Err(_) => Err(1),
    })
}

pub fn name_of(token: &TokenReference) -> String {
    token.token().to_string()
}

/// Without the spaces and comments round it.
pub fn bytes_of(node: &impl Node) -> Range<usize> {
    node.range().map_or(0..0, |(start, end)| start.bytes()..end.bytes())
}

/// The parser's own range for `list[1]` stops short of the bracket.
pub fn end_of(node: &impl Node) -> usize {
    node.tokens().map(|token| bytes_of(token).end).max().unwrap_or_default()
}

pub fn line_of(node: &impl Node) -> usize {
    node.start_position().map_or(1, |position| position.line())
}

pub fn is_ellipsis(expression: &Expression) -> bool {
    let ellipsis = TokenType::Symbol { symbol: Symbol::Ellipsis };
    matches!(expression, Expression::Symbol(token) if *token.token_type() == ellipsis)
}

/// What is between the quotes, if the token is text.
pub fn text_in(token: &Token) -> Option<String> {
    match token.token_type() {
        TokenType::StringLiteral { literal, .. } | TokenType::InterpolatedString { literal, .. } => {
            Some(literal.replace("\\'", "'").replace("\\\"", "\""))
        }
        _ => None,
    }
}

/// Nothing, if it has an escape that would have to be decoded.
pub fn quoted_text(expression: &Expression) -> Option<String> {
    match expression {
        Expression::String(token) => text_in(token).filter(|text| !text.contains('\\')),
        Expression::Parentheses { expression, .. } => quoted_text(expression),
        _ => None,
    }
}

/// The name in `.name` or `["name"]`.
pub fn field_name(suffix: &Suffix) -> Option<String> {
    match suffix {
        Suffix::Index(Index::Dot { name, .. }) => Some(name_of(name)),
        Suffix::Index(Index::Brackets { expression, .. }) => quoted_text(expression),
        _ => None,
    }
}

/// The arguments, if the suffix is a call.
pub fn arguments_of(suffix: &Suffix) -> Option<Vec<Cow<'_, Expression>>> {
    let arguments = match suffix {
        Suffix::Call(Call::AnonymousCall(arguments)) => arguments,
        Suffix::Call(Call::MethodCall(method)) => method.args(),
        _ => return None,
    };
    Some(match arguments {
        FunctionArgs::Parentheses { arguments, .. } => arguments.iter().map(Cow::Borrowed).collect(),
        FunctionArgs::String(text) => vec![Cow::Owned(Expression::String(text.clone()))],
        _ => Vec::new(),
    })
}

/// A value and what is then done to it, as in `data.jump.rows[1]` or `dice.roll("2d6")`.
pub struct AccessChain<'a> {
    pub start: &'a Prefix,
    pub suffixes: Vec<&'a Suffix>,
}

impl<'a> AccessChain<'a> {
    pub fn of_call(call: &'a FunctionCall) -> Self {
        Self { start: call.prefix(), suffixes: call.suffixes().collect() }
    }

    /// Nothing, for a variable by itself.
    pub fn of_variable(variable: &'a Var) -> Option<Self> {
        let Var::Expression(chain) = variable else { return None };
        Some(Self { start: chain.prefix(), suffixes: chain.suffixes().collect() })
    }

    /// The variable that it starts with.
    pub fn variable(&self) -> Option<&'a TokenReference> {
        if let Prefix::Name(name) = self.start { Some(name) } else { None }
    }
}

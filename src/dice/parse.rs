//! Reads dice notation. `docs/dice.md` describes it.

use super::faces::Die;
use super::limits::{MOST_SIDES, checked_count, checked_sides, checked_total};
use super::term::{Comparison, Keep, Operator, Pool, PoolModifier, Term, Test};
use crate::{Error, Result, error};

const LONGEST: usize = 1_000;
const DEEPEST: usize = 32;
const EXAMPLES: &str = "dice look like `2d6+1`, `4d6kh3` or `2d6>=8`";

pub(super) fn expression(text: &str) -> Result<Term> {
    if text.chars().count() > LONGEST {
        return Err(error!("the dice are too long to read").hint(format!("keep them within {LONGEST} characters")));
    }
    let plain: String = text.chars().map(plain_form).collect();
    let mut parser = Parser { rest: &plain, depth: 0 };
    parser.whole().map_err(|error| error.within(format_args!("in the dice `{text}`")))
}

fn plain_form(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        _ => c.to_ascii_lowercase(),
    }
}

/// To look ahead, read from a copy.
#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
    /// How many brackets are open.
    depth: usize,
}

impl Parser<'_> {
    fn whole(&mut self) -> Result<Term> {
        let term = self.test()?;
        self.skip_blanks();
        if self.rest.is_empty() { Ok(term) } else { Err(self.expected("`+`, `-`, `*`, `/` or the end")) }
    }

    fn test(&mut self) -> Result<Term> {
        let total = self.sum()?;
        if let Some(comparison) = self.comparison() {
            return binary(Operator::Compare(comparison), total, self.sum()?);
        }
        match self.target() {
            Some(Test { comparison, target }) => binary(Operator::Compare(comparison), total, Term::Number(target)),
            None => Ok(total),
        }
    }

    fn sum(&mut self) -> Result<Term> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        self.chain(&[("*", Operator::Multiply), ("x", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    /// Operands with any of `operators` between them, worked out from the left.
    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some(operator) = self.one_of(operators) {
            term = binary(operator, term, operand(self)?)?;
        }
        Ok(term)
    }

    fn signed(&mut self) -> Result<Term> {
        let mut negative = false;
        loop {
            if self.eat("-") {
                negative = !negative;
            } else if !self.eat("+") {
                break;
            }
        }
        let term = self.operand()?;
        if negative { binary(Operator::Subtract, Term::Number(0), term) } else { Ok(term) }
    }

    fn operand(&mut self) -> Result<Term> {
        let count = if let Some(operator) = self.one_of(&[("min", Operator::Min), ("max", Operator::Max)]) {
            self.require("(")?;
            Some(self.bracketed(Some(operator))?)
        } else if self.eat("(") {
            Some(self.bracketed(None)?)
        } else {
            self.number()?.map(Term::Number)
        };
        if self.eat("d") {
            return self.pool(count.unwrap_or(Term::Number(1)));
        }
        count.ok_or_else(|| self.expected("a number or dice"))
    }

    /// What stands between brackets: one term, or a list of them joined by `operator`.
    fn bracketed(&mut self, operator: Option<Operator>) -> Result<Term> {
        if self.depth == DEEPEST {
            return Err(error!("brackets are nested too deeply").hint(format!("nest them at most {DEEPEST} deep")));
        }
        self.depth += 1;
        let mut term = self.test()?;
        if let Some(operator) = operator {
            while self.eat(",") {
                term = binary(operator, term, self.test()?)?;
            }
        }
        self.depth -= 1;
        self.require(")")?;
        Ok(term)
    }

    fn pool(&mut self, count: Term) -> Result<Term> {
        if let Term::Number(count) = count {
            checked_count(count)?;
        }
        let in_brackets = if self.eat("(") { Some(self.bracketed(None)?) } else { None };
        let (die, rolled_sides) = match in_brackets {
            None => (self.die()?, None),
            Some(Term::Number(sides)) => (Die::Sided(checked_sides(sides)?), None),
            // What would not do even for the largest die is refused now.
            rolled_sides => (Die::Sided(MOST_SIDES as u32), rolled_sides),
        };
        let mut modifiers = Vec::new();
        while let Some(modifier) = self.modifier(die)? {
            modifiers.push(modifier);
        }
        let counting = if self.eat("cs") { Some(self.face_test("cs>=5")?) } else { None };
        Ok(Term::Pool(Box::new(Pool { count, die, rolled_sides, modifiers, counting })))
    }

    fn die(&mut self) -> Result<Die> {
        if let Some(die) = self.one_of(&[("%", Die::Sided(100)), ("f", Die::Fate)]) {
            return Ok(die);
        }
        // In `2D 8+` the 8 is a target, not a count of sides.
        if self.rest.starts_with(char::is_whitespace) && self.is_at_target() {
            return Ok(Die::Sided(6));
        }
        match self.number()? {
            None => Ok(Die::Sided(6)),
            Some(66) => Ok(Die::TensAndUnits),
            Some(sides @ 2..=MOST_SIDES) if self.eat("z") => Ok(Die::FromZero(sides as u32)),
            Some(sides) => Ok(Die::Sided(checked_sides(sides)?)),
        }
    }

    fn modifier(&mut self, die: Die) -> Result<Option<PoolModifier>> {
        if let Some(keep) = self.keep()? {
            return Ok(Some(PoolModifier::Keep(keep)));
        }
        if self.eat("!") {
            self.check_explosion(die)?;
            return Ok(Some(PoolModifier::Explode));
        }
        if self.eat("ro") {
            return Ok(Some(PoolModifier::RerollOnce(self.face_test("ro1")?)));
        }
        if self.eat("rr") {
            let test = self.face_test("rr1")?;
            test.expect_a_face_to_fail(die)?;
            return Ok(Some(PoolModifier::RerollUntilClear(test)));
        }
        if self.eat("k") {
            return Err(error!("`k` means different things in different tools")
                .hint("write `kh` to keep the highest or `kl` to keep the lowest"));
        }
        if self.eat("r") {
            return Err(error!("`r` means different things in different tools")
                .hint("write `ro` to reroll once or `rr` to reroll until clear"));
        }
        Ok(None)
    }

    fn keep(&mut self) -> Result<Option<Keep>> {
        let keep = if self.eat("kh") {
            Keep::Highest(self.keep_count()?)
        } else if self.eat("kl") {
            Keep::Lowest(self.keep_count()?)
        } else if self.eat("dh") {
            Keep::AllButHighest(self.keep_count()?)
        } else if self.eat("dl") {
            Keep::AllButLowest(self.keep_count()?)
        } else {
            return Ok(None);
        };
        Ok(Some(keep))
    }

    /// How many dice to keep or drop: one, if no number is given. In `2d20kh 15+` the 15 is a target.
    fn keep_count(&mut self) -> Result<usize> {
        if self.is_at_target() {
            return Ok(1);
        }
        Ok(self.number()?.unwrap_or(1) as usize)
    }

    fn check_explosion(&self, die: Die) -> Result<()> {
        if die == Die::Sided(1) {
            return Err(error!("a one-sided die would explode for ever").hint("remove the `!`"));
        }
        if self.rest.starts_with(['!', '=']) {
            return Err(self.expected("one `!`, which explodes on the top face,"));
        }
        Ok(())
    }

    fn face_test(&mut self, example: &str) -> Result<Test> {
        let comparison = self.comparison().unwrap_or(Comparison::Equal);
        let sign = if self.eat("-") { -1 } else { 1 };
        let face = self.number()?.ok_or_else(|| self.expected("a face").hint(format!("write it like `{example}`")))?;
        Ok(Test { comparison, target: sign * face })
    }

    fn comparison(&mut self) -> Option<Comparison> {
        use Comparison::*;
        self.one_of(&[
            (">=", AtLeast),
            ("≥", AtLeast),
            ("<=", AtMost),
            ("≤", AtMost),
            ("==", Equal),
            ("=", Equal),
            (">", Greater),
            ("<", Less),
        ])
    }

    /// `8+` or `8-`, which only ever end an expression.
    fn target(&mut self) -> Option<Test> {
        let mut ahead = *self;
        let Ok(Some(target)) = ahead.number() else { return None };
        let comparison = ahead.one_of(&[("+", Comparison::AtLeast), ("-", Comparison::AtMost)])?;
        ahead.skip_blanks();
        let ends_expression = ahead.rest.is_empty() || ahead.rest.starts_with([')', ',']);
        if !ends_expression {
            return None;
        }
        *self = ahead;
        Some(Test { comparison, target })
    }

    fn is_at_target(&self) -> bool {
        let mut ahead = *self;
        ahead.target().is_some()
    }

    fn number(&mut self) -> Result<Option<i64>> {
        let start = self.rest.trim_start();
        let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &start[..start.len() - after.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        self.rest = after;
        // Digits fail to parse only if there are too many of them.
        let number = digits.parse().unwrap_or(i64::MAX);
        Ok(Some(checked_total(number)?))
    }

    /// Passes over spaces and `[labels]`.
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while let Some((_, after)) = self.rest.strip_prefix('[').and_then(|label| label.split_once(']')) {
            self.rest = after.trim_start();
        }
    }

    /// Passes over `token` if it comes next, and says whether it did.
    fn eat(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_blanks();
        let Some(rest) = ahead.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    /// Passes over the first of `tokens` that comes next, and gives its meaning.
    fn one_of<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        for &(token, meaning) in tokens {
            if self.eat(token) {
                return Some(meaning);
            }
        }
        None
    }

    fn require(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> Error {
        match self.rest.trim() {
            "" => error!("expected {what} at the end").hint(EXAMPLES),
            rest if rest.starts_with('.') => {
                error!("dice take whole numbers only").hint("divide instead, as in `3d6/2`")
            }
            rest => error!("expected {what} before `{rest}`").hint(EXAMPLES),
        }
    }
}

/// Works out plain arithmetic at once, so that `1/0` is an error before anything is rolled.
fn binary(operator: Operator, left: Term, right: Term) -> Result<Term> {
    if let (Term::Number(a), Term::Number(b)) = (&left, &right) {
        return Ok(Term::Number(operator.apply(*a, *b)?));
    }
    // `1d6/0` fails whatever is rolled, so a trial division finds it now.
    if let (Operator::Divide, Term::Number(divisor)) = (operator, &right) {
        operator.apply(0, *divisor)?;
    }
    Ok(Term::Binary(operator, Box::new(left), Box::new(right)))
}

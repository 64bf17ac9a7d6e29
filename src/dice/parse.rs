//! Reads dice notation. `docs/dice.md` describes it.

use super::{Comparison, Die, Keep, MOST_SIDES, Modifier, Operator, Pool, Term, Test, checked_count, checked_total};
use crate::{Error, Result, error, text};

const LONGEST: usize = 1_000;
const DEEPEST: usize = 32;
const EXAMPLES: &str = "dice look like `2d6+1`, `4d6kh3` or `2d6>=8`";

pub(super) fn expression(text: &str) -> Result<Term> {
    if text.chars().count() > LONGEST {
        return Err(error!("the dice are too long to read").hint(format!("keep them within {LONGEST} characters")));
    }
    let plain: String = text.chars().map(plain_form).collect();
    Parser { rest: &plain, depth: 0 }.whole().map_err(|error| error.within(format_args!("in the dice `{text}`")))
}

fn plain_form(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '×' => '*',
        '÷' => '/',
        _ => c.to_ascii_lowercase(),
    }
}

#[derive(Clone, Copy)]
struct Parser<'a> {
    rest: &'a str,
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
            Some(Test(comparison, target)) => binary(Operator::Compare(comparison), total, Term::Number(target)),
            None => Ok(total),
        }
    }

    fn sum(&mut self) -> Result<Term> {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term> {
        self.chain(&[("*", Operator::Multiply), ("x", Operator::Multiply), ("/", Operator::Divide)], Self::signed)
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Result<Term>) -> Result<Term> {
        let mut term = operand(self)?;
        while let Some(operator) = self.one_of(operators) {
            term = binary(operator, term, operand(self)?)?;
        }
        Ok(term)
    }

    fn signed(&mut self) -> Result<Term> {
        let mut negative = false;
        while let Some(minus) = self.one_of(&[("-", true), ("+", false)]) {
            negative ^= minus;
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
        while let Some(operator) = operator.filter(|_| self.eat(",")) {
            term = binary(operator, term, self.test()?)?;
        }
        self.depth -= 1;
        self.require(")")?;
        Ok(term)
    }

    fn pool(&mut self, count: Term) -> Result<Term> {
        if let Term::Number(count) = count {
            checked_count(count)?;
        }
        let die = self.die()?;
        let mut modifiers = Vec::new();
        while let Some(modifier) = self.modifier(die)? {
            modifiers.push(modifier);
        }
        let counting = if self.eat("cs") { Some(self.face_test("cs>=5")?) } else { None };
        Ok(Term::Pool(Box::new(Pool { count, die, modifiers, counting })))
    }

    fn die(&mut self) -> Result<Die> {
        if let Some(die) = self.one_of(&[("%", Die::Sided(100)), ("f", Die::Fate)]) {
            return Ok(die);
        }
        // In `2D 8+` the 8 is a target, not a count of sides.
        if self.rest.starts_with(char::is_whitespace) && self.clone().target().is_some() {
            return Ok(Die::Sided(6));
        }
        match self.number()? {
            None => Ok(Die::Sided(6)),
            Some(66) => Ok(Die::TensAndUnits),
            Some(sides @ 1..=MOST_SIDES) => Ok(Die::Sided(sides as u32)),
            Some(sides) => Err(error!("a die cannot have {} sides", text::grouped(sides))
                .hint(format!("give it from 1 to {}", text::grouped(MOST_SIDES)))),
        }
    }

    fn modifier(&mut self, die: Die) -> Result<Option<Modifier>> {
        type Keeping = fn(usize) -> Keep;
        const KEEPS: [(&str, Keeping); 4] =
            [("kh", Keep::Highest), ("kl", Keep::Lowest), ("dh", Keep::AllButHighest), ("dl", Keep::AllButLowest)];

        Ok(Some(if let Some(keep) = self.one_of(&KEEPS) {
            let count = if self.clone().target().is_some() { None } else { self.number()? };
            Modifier::Keep(keep(count.unwrap_or(1) as usize))
        } else if self.eat("!") {
            if die == Die::Sided(1) {
                return Err(error!("a one-sided die would explode for ever").hint("remove the `!`"));
            }
            if self.rest.starts_with(['!', '=']) {
                return Err(self.expected("one `!`, which explodes on the top face,"));
            }
            Modifier::Explode
        } else if self.eat("ro") {
            Modifier::RerollOnce(self.face_test("ro1")?)
        } else if self.eat("rr") {
            let test = self.face_test("rr1")?;
            if [die.top(), die.results()[0]].iter().all(|&face| test.passes(face)) {
                return Err(
                    error!("every face would be rerolled for ever").hint("leave a face that stands, or use `ro`")
                );
            }
            Modifier::RerollUntilClear(test)
        } else if self.eat("k") {
            return Err(error!("`k` means different things in different tools")
                .hint("write `kh` to keep the highest or `kl` to keep the lowest"));
        } else if self.eat("r") {
            return Err(error!("`r` means different things in different tools")
                .hint("write `ro` to reroll once or `rr` to reroll until clear"));
        } else {
            return Ok(None);
        }))
    }

    fn face_test(&mut self, example: &str) -> Result<Test> {
        let comparison = self.comparison().unwrap_or(Comparison::Equal);
        let sign = if self.eat("-") { -1 } else { 1 };
        let face = self.number()?.ok_or_else(|| self.expected("a face").hint(format!("write it like `{example}`")))?;
        Ok(Test(comparison, sign * face))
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
        let target = ahead.number().ok()??;
        let comparison = ahead.one_of(&[("+", Comparison::AtLeast), ("-", Comparison::AtMost)])?;
        ahead.skip_blanks();
        (ahead.rest.is_empty() || ahead.rest.starts_with([')', ','])).then(|| {
            *self = ahead;
            Test(comparison, target)
        })
    }

    fn number(&mut self) -> Result<Option<i64>> {
        let start = self.rest.trim_start();
        let after = start.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &start[..start.len() - after.len()];
        if digits.is_empty() {
            return Ok(None);
        }
        self.rest = after;
        checked_total(digits.parse().unwrap_or(i64::MAX)).map(Some)
    }

    /// Passes over spaces and `[labels]`.
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_start();
        while let Some((_, after)) = self.rest.strip_prefix('[').and_then(|label| label.split_once(']')) {
            self.rest = after.trim_start();
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        let mut ahead = *self;
        ahead.skip_blanks();
        ahead.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn one_of<T: Copy>(&mut self, tokens: &[(&str, T)]) -> Option<T> {
        tokens.iter().find(|(token, _)| self.eat(token)).map(|&(_, meaning)| meaning)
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
    match (&left, &right) {
        (Term::Number(a), Term::Number(b)) => operator.apply(*a, *b).map(Term::Number),
        (_, Term::Number(b)) if matches!(operator, Operator::Divide) => {
            operator.apply(0, *b).map(|_| Term::Binary(operator, left.into(), right.into()))
        }
        _ => Ok(Term::Binary(operator, left.into(), right.into())),
    }
}

//! Programs made at random, and the Lua for them. Each procedure works on one number, `x`, which starts as
//! its input `n`. It can call only those after it, so every program ends.

use proptest::prelude::*;
use proptest::strategy::Union;

pub const PROCEDURES: usize = 5;
/// Those from here on are made only of dice and time, more often than not, so that forecasts have shortcuts.
const FIRST_SIMPLE: usize = 3;
pub const KEYS: [&str; 3] = ["a", "b", "mood"];
/// Only asides read this key, as a rule.
pub const MOOD: usize = 2;
/// The values that a callee's input can have are those below this.
pub const INPUTS: i64 = 3;

#[derive(Clone, Debug)]
pub struct Program(pub Vec<Vec<Statement>>);

#[derive(Clone, Copy, Debug)]
pub struct Dice {
    pub count: i64,
    pub sides: i64,
}

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Both,
    Outside,
    Aboard,
}

/// A number that a script can come by.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    Roll(Dice),
    X,
    State(usize),
    Cash,
    Fuel,
    HoursAboard,
    HoursOutside,
    HoursSinceStamp,
}

#[derive(Clone, Copy, Debug)]
pub enum Test {
    Succeeds(Dice, i64),
    IsOdd(Source),
}

#[derive(Clone, Debug)]
pub enum Statement {
    Add(Source),
    Remember(usize),
    Pay,
    Earn,
    BurnFuel,
    PassDice(Dice, Clock),
    PassX(Clock),
    Stamp,
    Step(usize),
    Times(u64, usize),
    Aside(usize),
    Refuse(u8),
    If(Test, Vec<Statement>, Vec<Statement>),
    Twice(Vec<Statement>),
}

fn dice() -> impl Strategy<Value = Dice> + Clone {
    prop::sample::select(&[(1, 2), (1, 3), (2, 2)]).prop_map(|(count, sides)| Dice { count, sides })
}

fn clock() -> impl Strategy<Value = Clock> {
    prop::sample::select(&[Clock::Both, Clock::Both, Clock::Outside, Clock::Aboard])
}

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Anything,
    DiceAndTime,
    /// Keeps an aside's promise, mostly.
    Quiet,
}

fn source(manner: Manner) -> BoxedStrategy<Source> {
    let plain = prop_oneof![3 => dice().prop_map(Source::Roll), 1 => Just(Source::X)];
    if manner == Manner::DiceAndTime {
        return plain.boxed();
    }
    let keys = if manner == Manner::Quiet { KEYS.len() } else { MOOD };
    let others = [Source::Cash, Source::Fuel, Source::HoursAboard, Source::HoursOutside, Source::HoursSinceStamp];
    prop_oneof![4 => plain, 2 => (0..keys).prop_map(Source::State), 3 => prop::sample::select(others.to_vec())].boxed()
}

fn test(manner: Manner) -> impl Strategy<Value = Test> {
    prop_oneof![
        (dice(), 2..4i64).prop_map(|(dice, target)| Test::Succeeds(dice, target)),
        source(manner).prop_map(Test::IsOdd),
    ]
}

fn plain_statement(procedure: usize, manner: Manner) -> BoxedStrategy<Statement> {
    let mut choices = vec![(8, source(manner).prop_map(Statement::Add).boxed())];
    let mut add = |weight, choice: BoxedStrategy<Statement>| choices.push((weight, choice));
    if manner == Manner::Quiet {
        add(8, Just(Statement::Remember(MOOD)).boxed());
        add(1, prop::sample::select(vec![Statement::Remember(0), Statement::Pay, Statement::Refuse(0)]).boxed());
        return Union::new_weighted(choices).boxed();
    }
    add(4, (dice(), clock()).prop_map(|(dice, clock)| Statement::PassDice(dice, clock)).boxed());
    add(2, clock().prop_map(Statement::PassX).boxed());
    if procedure + 1 < PROCEDURES {
        let callee = procedure + 1..PROCEDURES;
        add(9, callee.clone().prop_map(Statement::Step).boxed());
        add(3, (0..4u64, callee).prop_map(|(count, callee)| Statement::Times(count, callee)).boxed());
    }
    if manner == Manner::Anything {
        add(4, (0..MOOD).prop_map(Statement::Remember).boxed());
        add(5, prop::sample::select(vec![Statement::Pay, Statement::Earn, Statement::BurnFuel]).boxed());
        add(2, Just(Statement::Stamp).boxed());
        add(4, Just(Statement::Aside(PROCEDURES)).boxed());
        let refusal = |(test, reason)| Statement::If(test, vec![], vec![Statement::Refuse(reason)]);
        add(2, (test(manner), 0..2u8).prop_map(refusal).boxed());
    }
    Union::new_weighted(choices).boxed()
}

fn body(procedure: usize, manner: Manner) -> BoxedStrategy<Vec<Statement>> {
    let plain = plain_statement(procedure, manner);
    let block = |sizes| prop::collection::vec(plain.clone(), sizes);
    let statement = prop_oneof![
        6 => plain.clone(),
        2 => (test(manner), block(1..3), block(0..2)).prop_map(|(test, yes, no)| Statement::If(test, yes, no)),
        1 => block(1..2).prop_map(Statement::Twice),
    ];
    prop::collection::vec(statement, if procedure == 0 { 4..9 } else { 1..4 }).boxed()
}

/// The first procedure is the one that is asked about, and one more at the end is the aside.
pub fn programs() -> impl Strategy<Value = Program> {
    let mut bodies = Vec::new();
    for procedure in 0..PROCEDURES {
        let (any, simple) = (body(procedure, Manner::Anything), body(procedure, Manner::DiceAndTime));
        bodies.push(if procedure < FIRST_SIMPLE { any } else { prop_oneof![1 => any, 3 => simple].boxed() });
    }
    bodies.push(body(PROCEDURES, Manner::Quiet));
    bodies.prop_map(Program)
}

pub fn name(procedure: usize) -> String {
    format!("p{procedure}")
}

impl Program {
    pub fn lua(&self, procedure: usize) -> String {
        let body = block_in_lua(&self.0[procedure]);
        format!(
            "return {{ inputs = {{ {{ name = 'n', type = 'integer', default = 0 }} }}, run = function(input)\n\
             local x = input.n\n{body}return {{ n = x % {INPUTS}, done = x % 4 == 3 }}\nend }}\n"
        )
    }
}

fn block_in_lua(block: &[Statement]) -> String {
    block.iter().map(|statement| statement.lua() + "\n").collect()
}

impl Statement {
    fn lua(&self) -> String {
        let inputs = format!("{{ n = x % {INPUTS} }}");
        match self {
            Self::Add(source) => format!("x = (x + {}) % 12", source.lua()),
            Self::Remember(key) => format!("state.{} = x % 3", KEYS[*key]),
            Self::Pay => "ledger.pay('fees', x % 2 + 1)".to_owned(),
            Self::Earn => "ledger.earn('fares', 3)".to_owned(),
            Self::BurnFuel => "ledger.use('fuel', 1)".to_owned(),
            Self::PassDice(dice, clock) => format!("time.pass({}, 'hours'{})", dice.lua(), clock.lua()),
            Self::PassX(clock) => format!("time.pass(x % 2 + 1, 'hours'{})", clock.lua()),
            Self::Stamp => "state.stamp = time.stamp()".to_owned(),
            Self::Step(callee) => format!("x = x + run.step('{}', {inputs}).n", name(*callee)),
            Self::Times(count, callee) => format!("x = x + run.times({count}, '{}', {inputs}).n", name(*callee)),
            Self::Aside(callee) => format!("run.aside('{}', {inputs})", name(*callee)),
            Self::Refuse(reason) => format!("run.refuse('reason {reason}')"),
            Self::If(test, yes, no) => {
                format!("if {} then\n{}else\n{}end", test.lua(), block_in_lua(yes), block_in_lua(no))
            }
            Self::Twice(block) => format!("for _ = 1, 2 do\n{}end", block_in_lua(block)),
        }
    }
}

impl Test {
    fn lua(self) -> String {
        match self {
            Self::Succeeds(dice, target) => format!("dice.succeeds({}, {target})", dice.lua()),
            Self::IsOdd(source) => format!("{} % 2 == 1", source.lua()),
        }
    }
}

impl Source {
    fn lua(self) -> String {
        match self {
            Self::Roll(dice) => format!("dice.roll({})", dice.lua()),
            Self::X => "x".to_owned(),
            Self::State(key) => format!("state.{}", KEYS[key]),
            Self::Cash => "ledger.balance()".to_owned(),
            Self::Fuel => "ledger.balance('fuel')".to_owned(),
            Self::HoursAboard => "time.now('aboard') / 3600".to_owned(),
            Self::HoursOutside => "time.now() / 3600".to_owned(),
            Self::HoursSinceStamp => "(state.stamp and time.since(state.stamp, 'hours') or 0)".to_owned(),
        }
    }
}

impl Dice {
    fn lua(self) -> String {
        format!("'{}d{}'", self.count, self.sides)
    }
}

impl Clock {
    fn lua(self) -> &'static str {
        match self {
            Self::Both => "",
            Self::Outside => ", 'drift', 'outside'",
            Self::Aboard => ", 'drift', 'aboard'",
        }
    }
}

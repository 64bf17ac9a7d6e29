//! Programs made at random, and the Lua for them. Each procedure works on one number, `x`, which starts as
//! its input `n`. It also has three names for tables, which may be the same one, and two closures. It can call only
//! the procedures after it, and a loop with no count stops on a roll, so every program ends.

use proptest::prelude::*;
use proptest::strategy::Union;

pub const PROCEDURES: usize = 5;
/// Those from here on are made only of dice and time, more often than not, so that forecasts have shortcuts.
const FIRST_SIMPLE: usize = 3;
/// The second is part of a table in the state.
pub const KEYS: [&str; 3] = ["a", "b.n", "mood"];
pub const TABLES: [&str; 3] = ["left", "right", "either"];
const LOCALS: &str = "local left, right = { n = 0 }, { n = 1 }\nlocal either = left\nlocal count, tally = 0, 0\n\
    local function bump() count = (count + 1) % 3 end\nlocal recall = function() return count end\n";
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
    Table(usize),
    /// What the closure `recall` gives.
    Recall,
    Tally,
}

#[derive(Clone, Copy, Debug)]
pub enum Repetition {
    /// This many times, with a counter that is not used.
    Count(i64),
    /// These three add 1, 2 and so on to `x`, up to the number.
    Counter(i64),
    List(i64),
    Map(i64),
    /// For as long as a die with this many sides shows 1.
    While(i64),
    Repeat(i64),
}

/// How a block is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flow {
    #[default]
    On,
    Break,
    Continue,
    Return,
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
    Loop(Repetition, Vec<Statement>),
    Leave(Flow),
    /// In a function of its own, which a `return` leaves.
    InHelper(Vec<Statement>),
    Store(usize),
    /// The first name is given the second one's table.
    Alias(usize, usize),
    NewTable(usize),
    Bump,
    /// Adds to a variable that a loop seldom reads.
    Tally,
    /// `recall` becomes a new closure, which no snapshot can hold.
    NewClosure,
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
    let plain = prop_oneof![
        6 => dice().prop_map(Source::Roll),
        1 => Just(Source::X),
        2 => (0..TABLES.len()).prop_map(Source::Table),
        1 => prop::sample::select(&[Source::Recall, Source::Tally]),
    ];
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

fn local_statement() -> impl Strategy<Value = Statement> {
    let table = || 0..TABLES.len();
    prop_oneof![
        6 => table().prop_map(Statement::Store),
        3 => (table(), table()).prop_map(|(name, other)| Statement::Alias(name, other)),
        3 => table().prop_map(Statement::NewTable),
        3 => Just(Statement::Bump),
        6 => Just(Statement::Tally),
        1 => Just(Statement::NewClosure),
    ]
}

/// Its body is a roll, and some of `inner`. It may be left early, and may be in a helper.
fn loop_of(inner: BoxedStrategy<Statement>, manner: Manner, may_be_endless: bool) -> BoxedStrategy<Statement> {
    use Repetition::*;
    let mut kinds = vec![Count(0), Count(2), Count(3), Counter(2), Counter(3), List(2), Map(2)];
    if may_be_endless {
        kinds.extend([While(4), While(6), Repeat(6)]);
    }
    let flow = prop::sample::select(&[Flow::Break, Flow::Continue, Flow::Return]);
    let exit = (test(manner), flow).prop_map(|(test, flow)| Statement::If(test, vec![Statement::Leave(flow)], vec![]));
    let body =
        (dice(), prop::collection::vec(inner, 1..3), prop::option::of(exit)).prop_map(|(dice, mut body, exit)| {
            body.push(Statement::Add(Source::Roll(dice)));
            body.extend(exit);
            body
        });
    let build = |(kind, body, is_in_helper)| {
        let repeated = Statement::Loop(kind, body);
        if is_in_helper { Statement::InHelper(vec![repeated]) } else { repeated }
    };
    (prop::sample::select(kinds), body.prop_shuffle(), prop::bool::weighted(0.25)).prop_map(build).boxed()
}

fn plain_statement(procedure: usize, manner: Manner) -> BoxedStrategy<Statement> {
    let mut choices = vec![(8, source(manner).prop_map(Statement::Add).boxed())];
    let mut add = |weight, choice: BoxedStrategy<Statement>| choices.push((weight, choice));
    add(8, local_statement().boxed());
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
    // The naive enumerator can follow an endless loop only if little piles up in it.
    let mut light = vec![(6, local_statement().boxed())];
    if manner == Manner::Anything && procedure == 0 {
        let piling_up = vec![Statement::BurnFuel, Statement::PassX(Clock::Both), Statement::Remember(1)];
        light.push((2, prop::sample::select(piling_up).boxed()));
    }
    let nested = prop_oneof![3 => Union::new_weighted(light), 1 => loop_of(local_statement().boxed(), manner, false)];
    let statement = prop_oneof![
        8 => plain.clone(),
        2 => (test(manner), block(1..3), block(0..2)).prop_map(|(test, yes, no)| Statement::If(test, yes, no)),
        2 => loop_of(plain.clone(), manner, false),
        1 => block(2..4).prop_map(Statement::InHelper),
        1 => loop_of(nested.boxed(), manner, true),
    ];
    let with_the_tally = |block| [block, vec![Statement::Add(Source::Tally)]].concat();
    prop::collection::vec(statement, if procedure == 0 { 4..9 } else { 1..4 }).prop_map(with_the_tally).boxed()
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
             local x = input.n\n{LOCALS}{body}{}\nend }}\n",
            Statement::Leave(Flow::Return).lua()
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
            Self::Add(source) => format!("x = ({} + x) % 12", source.lua()),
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
            Self::Loop(repetition, body) => repetition.lua(&block_in_lua(body)),
            Self::Leave(Flow::On) => String::new(),
            Self::Leave(Flow::Break) => "break".to_owned(),
            Self::Leave(Flow::Continue) => "continue".to_owned(),
            Self::Leave(Flow::Return) => format!("return {{ n = x % {INPUTS}, done = x % 4 == 3 }}"),
            Self::InHelper(block) => format!("do local function helper()\n{}end helper() end", block_in_lua(block)),
            Self::Store(table) => format!("{0}.n = ({0}.n + x) % 3", TABLES[*table]),
            Self::Alias(name, other) => format!("{} = {}", TABLES[*name], TABLES[*other]),
            Self::NewTable(name) => format!("{} = {{ n = x % 3 }}", TABLES[*name]),
            Self::Bump => "bump()".to_owned(),
            Self::Tally => "tally += 1".to_owned(),
            Self::NewClosure => "do local kept = x % 3; recall = function() return kept end end".to_owned(),
        }
    }
}

impl Repetition {
    fn lua(self, body: &str) -> String {
        let listed = |count, item: fn(i64) -> String| (1..=count).map(item).collect::<Vec<_>>().join(", ");
        match self {
            Self::Count(count) => format!("for _ = {count}, 1, -1 do\n{body}end"),
            Self::Counter(count) => format!("for i = 1, {count} do x = (x + i) % 12\n{body}end"),
            Self::List(count) => {
                let items = listed(count, |number| number.to_string());
                format!("for _, i in ipairs({{ {items} }}) do x = (x + i) % 12\n{body}end")
            }
            Self::Map(count) => {
                let fields = listed(count, |number| format!("k{number} = {number}"));
                format!("for _, i in {{ {fields} }} do x = (x + i) % 12\n{body}end")
            }
            Self::While(sides) => format!("while not dice.succeeds('1d{sides}', 2) do\n{body}end"),
            Self::Repeat(sides) => format!("repeat\n{body}until dice.succeeds('1d{sides}', 2)"),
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
            Self::Table(table) => format!("{}.n", TABLES[table]),
            Self::Recall => "recall()".to_owned(),
            Self::Tally => "tally".to_owned(),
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

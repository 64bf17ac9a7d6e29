//! Playing an order: the run, the bills that follow it, and the entry that is made of them.

use std::rc::Rc;
use std::sync::Arc;

use super::action::Action;
use super::bills::settle_bills;
use super::entry::{Entry, Report, Secrecy};
use super::folder::Folder;
use super::follow_calendar::expect_dated;
use super::follow_files::follow_files;
use super::game::Game;
use super::journal::{Journal, PlayersStanding};
use super::order::Order;
use super::patch::Patch;
use super::selection::Selection;
use super::unneeded::Unneeded;
use crate::dice::Generator;
use crate::ledger::{CASH, Decimal};
use crate::names::procedure::CORRECT;
use crate::pack::{Recipe, Rules};
use crate::script::{Event, GivenDice, Interview, Line, Played, Question, Run, Situation, Tape, Value};
use crate::{Error, Result};

/// How an order or a flight is to be played.
#[derive(Clone, Debug, Default)]
pub struct PlayOptions {
    pub dice: Vec<GivenDice>,
    pub seed: Option<u64>,
    /// Keeps the whole entry from the players.
    pub secret: bool,
    pub dry_run: bool,
    /// The entry that was last when the order was given, if it must still be.
    pub last_entry: Option<i64>,
    /// The answers to its questions so far. With no list there is nobody to ask.
    pub answers: Option<Vec<String>>,
}

pub enum Attempt {
    Finished(Box<Finished>),
    Paused(Box<Pause>),
}

pub struct Finished {
    pub entry: Entry,
    pub save_status: SaveStatus,
    pub players: PlayersStanding,
}

/// Whether an entry was saved, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveStatus {
    Saved,
    SampleShip,
    DryRun,
    /// Other rules or maps were being tried.
    OnlyTried,
    Quote,
}

/// A run that has stopped at a question. Nothing has been saved.
pub struct Pause {
    pub question: Question,
    /// These two must be the same next time, so that an answer never lands on another roll.
    pub seed: u64,
    pub last_entry: i64,
}

impl Pause {
    /// The options with which to make the run again.
    pub fn answered(&self, options: PlayOptions, answer: &str) -> PlayOptions {
        let answers = self.question.answers_with(answer);
        PlayOptions { seed: Some(self.seed), last_entry: Some(self.last_entry), answers: Some(answers), ..options }
    }
}

impl Attempt {
    /// For an attempt that had nobody to ask.
    pub fn into_entry(self) -> Result<Entry> {
        match self {
            Self::Finished(finished) => Ok(finished.entry),
            Self::Paused(_) => Err(Error::abandoned()),
        }
    }
}

/// An entry that is not yet saved, and the situation as it leaves it.
pub(super) type Draft = (Entry, Situation);

/// Where each run of one command gets its dice and answers.
pub(super) struct TapeSource<'a> {
    pub seed: u64,
    options: &'a PlayOptions,
    interview: Option<Rc<Interview>>,
}

impl<'a> TapeSource<'a> {
    fn new(rules: &Rules, options: &'a PlayOptions) -> Result<Self> {
        for label in options.dice.iter().filter_map(|given| given.label.as_ref()) {
            rules.check_label(label)?;
        }
        let seed = options.seed.unwrap_or_else(Generator::fresh_seed);
        Ok(Self { seed, options, interview: options.answers.clone().map(Interview::new).map(Rc::new) })
    }

    pub fn tape(&self, generator: Generator) -> Tape {
        Tape::new(generator, &self.options.dice, self.interview.clone())
    }

    fn having_used_all_answers(&self, draft: Draft) -> Result<Draft> {
        if let Some(interview) = &self.interview {
            interview.expect_all_used()?;
        }
        Ok(draft)
    }

    /// Notes on an entry how it was played.
    pub fn sign(&self, entry: &mut Entry) {
        entry.seed = self.seed;
        entry.dice.clone_from(&self.options.dice);
        if self.options.secret {
            entry.secrecy = Secrecy::Everything;
        }
    }
}

impl Game {
    /// Runs a procedure and the bills that follow, and saves it all as one entry or not at all.
    pub fn run(&self, order: &Order, options: &PlayOptions) -> Result<Attempt> {
        let save_status = match self.save_status(options) {
            SaveStatus::Saved if self.host.procedure_named(&order.procedure)?.quote => SaveStatus::Quote,
            save_status => save_status,
        };
        self.attempt(save_status, options, |played, source| self.play_order(played, order, source, save_status))
    }

    /// Runs in a situation that is not the campaign's, and returns it as the run leaves it.
    pub fn run_in(&self, situation: Situation, order: &Order, options: &PlayOptions) -> Result<(Entry, Situation)> {
        let source = TapeSource::new(self.rules(), options)?;
        let draft = self.play_order(Played::nothing(situation), order, &source, SaveStatus::DryRun);
        match source.interview.as_ref().and_then(|interview| interview.take_question()) {
            Some(question) => Err(question.unanswered("add one to `answers`")),
            None => source.having_used_all_answers(draft?),
        }
    }

    pub fn save_status(&self, options: &PlayOptions) -> SaveStatus {
        if self.selection.folder.is_none() {
            SaveStatus::SampleShip
        } else if options.dry_run {
            SaveStatus::DryRun
        } else if self.saves_in().is_none() {
            SaveStatus::OnlyTried
        } else {
            SaveStatus::Saved
        }
    }

    /// Has `play` make an entry from how things stand, and saves it if it is to be saved.
    pub(super) fn attempt(
        &self,
        save_status: SaveStatus,
        options: &PlayOptions,
        play: impl FnOnce(Played, &TapeSource) -> Result<Draft>,
    ) -> Result<Attempt> {
        let source = TapeSource::new(self.rules(), options)?;
        let play = |played| source.having_used_all_answers(play(played, &source)?);
        let mut last_entry = 0;
        let outcome = match &self.selection.folder {
            Some(folder) if save_status == SaveStatus::Saved => {
                self.save(folder, options.last_entry, |played, last| {
                    last_entry = last;
                    play(played)
                })
            }
            _ => {
                let head = self.head_even_if_undated()?;
                head.check_still_at(options.last_entry)?;
                last_entry = head.entry;
                let draft = play(Played::nothing(head.situation));
                draft.map(|(entry, _)| Finished { entry, save_status, players: PlayersStanding::default() })
            }
        };
        // A run that stops at a question ends in an error, which says only that it stopped.
        match source.interview.and_then(|interview| interview.take_question()) {
            Some(question) => Ok(Attempt::Paused(Pause { question, seed: source.seed, last_entry }.into())),
            None => Ok(Attempt::Finished(outcome?.into())),
        }
    }

    /// Adds the entry that `make` returns. It is given any edits to the campaign's files as the start
    /// of its working, and the number of the last entry.
    pub(super) fn save(
        &self,
        folder: &Folder,
        last_entry: Option<i64>,
        make: impl FnOnce(Played, i64) -> Result<Draft>,
    ) -> Result<Finished> {
        let journal = Journal::open(folder)?;
        journal.writing(|| {
            let mut head = journal.head()?;
            head.check_still_at(last_entry)?;
            let (mut entry, after) =
                make(follow_files(&self.host, head.situation.clone(), head.entry, &[])?, head.entry)?;
            let patch = Patch::between(&head.situation, &after)?;
            journal.append(&mut head, &mut entry, &patch)?;
            Ok(Finished { entry, save_status: SaveStatus::Saved, players: head.players })
        })
    }

    fn play_order(
        &self,
        mut played: Played,
        order: &Order,
        source: &TapeSource,
        save_status: SaveStatus,
    ) -> Result<Draft> {
        let run = match save_status {
            SaveStatus::Saved => order.prepare(&self.host)?,
            _ => order.prepare_supposing(&self.host, &mut played.situation)?,
        };
        let before = played.situation.clone();
        let result = self.play_with_bills(&mut played, &run, source.tape(Generator::new(source.seed)))?;
        let (mut entry, after) = self.write_up(Action::Run(order.clone()), &before, played)?;
        entry.report.result = result;
        // A secret roll that did not come up is a secret too: the story went some other way.
        if !order.secret_rolls.is_empty() && entry.secrecy != Secrecy::Everything {
            entry.secrecy = Secrecy::Rolls;
        }
        source.sign(&mut entry);
        Ok((entry, after))
    }

    /// Adds one run and the bills that follow it, or nothing if it fails. Returns its result.
    pub(super) fn play_with_bills(&self, played: &mut Played, run: &Run, tape: Tape) -> Result<Value> {
        let procedure = self.host.procedure(run.call.script)?;
        if procedure.name != CORRECT {
            expect_dated(self.rules(), &played.situation)?;
        }
        let (result, is_private) = played.add(&self.host, tape, &run.rulings, |play| {
            let result = play.run(&run.call)?;
            let is_private = play.is_private();
            if !procedure.quote {
                settle_bills(play)?;
            }
            Ok((result, is_private))
        })?;
        played.is_private |= is_private;
        Ok(result)
    }

    /// Makes an entry of what has been played since `before`.
    pub(super) fn write_up(&self, action: Action, before: &Situation, played: Played) -> Result<Draft> {
        let Played { situation: after, mut lines, mut postings, is_private } = played;
        let rules = self.rules();
        expect_dated(rules, &after)?;
        for (name, unit) in &rules.units {
            let left = after.stock(name);
            if left < Decimal::ZERO && left < before.stock(name) {
                lines.push(Line::unlabelled(Event::Debt { shown: unit.show(-left) }));
            }
        }
        postings.sort_by_key(|posting| posting.at);
        let passed = after.time_since(before);
        let report = Report {
            began: rules.calendar.date_and_time(before.clocks.outside),
            date: rules.calendar.date_and_time(after.clocks.outside),
            place: self.host.place_in(&after),
            elapsed: passed.outside,
            elapsed_aboard: passed.aboard,
            summary: summary(rules, before, &after),
            cash: rules.unit(CASH)?.show(after.cash()),
            postings,
            unneeded: Unneeded::of(rules, &after),
            ..Report::default()
        };
        // A private run that changes something is a secret like any other.
        let private = is_private && after == *before;
        let secrecy = if is_private && !private { Secrecy::Everything } else { Secrecy::of_lines(&lines) };
        let (rules_hash, rules) = (rules.hash(), rules.stack.clone());
        Ok((Entry { lines, secrecy, private, rules, rules_hash, ..Entry::new(action, report) }, after))
    }

    /// Swaps the campaign's stack for `stack`. Returns the game under it, and the entry.
    pub fn swap(selection: &Selection, stack: Vec<String>) -> Result<(Self, Finished)> {
        let folder = selection.folder.as_ref().ok_or_else(Folder::needed)?;
        let mut recipe = Recipe { stack, ..selection.own_recipe()? };
        let mut rules = Rules::load(&recipe)?;
        // A campaign that has only just begun has no dates to keep.
        let is_new = Journal::open(folder)?.head()?.entry == 1;
        let new_calendar = rules.calendar_left_unused().filter(|_| is_new).map(str::to_owned);
        if let Some(name) = &new_calendar {
            recipe.settings = Some(folder.settings_with_calendar(name)?);
            rules = Rules::load(&recipe)?;
        }
        let game = Self::with_rules(Arc::new(rules), selection.clone())?;
        game.host.load_all()?;
        let stack = &game.rules().stack;
        let draft = folder.draft_stack(stack, new_calendar.as_deref())?;
        let finished = game.save(folder, None, |played, _| {
            game.write_up(Action::SwapRules(stack.clone()), &played.situation.clone(), played)
        })?;
        draft.put_in_place()?;
        Ok((game, finished))
    }
}

/// The time that has passed and the change in each store, in words.
fn summary(rules: &Rules, before: &Situation, after: &Situation) -> Vec<String> {
    let (calendar, passed) = (&rules.calendar, after.time_since(before));
    let mut summary = match (passed.outside, passed.aboard) {
        (0, 0) => Vec::new(),
        (outside, aboard) if outside == aboard => vec![calendar.describe(outside)],
        (outside, aboard) => {
            vec![format!("{} outside", calendar.describe(outside)), format!("{} aboard", calendar.describe(aboard))]
        }
    };
    for (name, unit) in &rules.units {
        let change = after.stock(name) - before.stock(name);
        if change > Decimal::ZERO {
            summary.push(format!("+{}", unit.show(change)));
        } else if change < Decimal::ZERO {
            summary.push(unit.show(change));
        }
    }
    summary
}

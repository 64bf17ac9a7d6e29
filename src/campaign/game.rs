//! The rules in force with the campaign that they are played in, or with the sample ship.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use super::catch_up::catch_up;
use super::entry::Entry;
use super::folder::{Folder, SHIP_FILE};
use super::history::expect_head;
use super::journal::Journal;
use super::order::{Assignment, Order};
use super::patch::Patch;
use super::settle::settle_bills;
use crate::dice::Generator;
use crate::ledger::{self, CASH, Decimal};
use crate::map::{Atlas, MapFile};
use crate::pack::{DEFAULT_SYSTEM, Library, Override, Recipe, Rules};
use crate::script::{Host, Line, LineKind, Played, Record, Situation, Value};
use crate::{Result, error};

/// Which campaign, and which rules.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub folder: Option<Folder>,
    /// A stack to try in place of the campaign's own. Nothing is saved under it.
    pub stack: Option<Vec<String>>,
    pub without_house: bool,
    pub packs: Vec<PathBuf>,
    pub overrides: Vec<Override>,
    /// Maps to use in place of the campaign's own. Nothing is saved under them.
    pub maps: Vec<PathBuf>,
    /// Where the sample ship is.
    pub at: Option<String>,
}

impl Selection {
    pub fn library(&self) -> Library {
        Library {
            campaign: self.folder.as_ref().map(|folder| folder.0.clone()),
            folders: self.packs.clone(),
            previewed: None,
        }
    }

    pub fn recipe(&self) -> Result<Recipe> {
        let config = self.folder.as_ref().map(Folder::config).transpose()?;
        let stack = self.stack.clone().or(config.as_ref().map(|config| config.stack.clone()));
        let given = self.maps.iter().map(|path| MapFile { path: path.clone(), position: None }).collect();
        let maps = config.as_ref().filter(|_| self.maps.is_empty()).map_or(given, |config| config.maps.clone());
        Ok(Recipe {
            atlas: Arc::new(Atlas::new(maps)),
            library: self.library(),
            stack: stack.unwrap_or_else(|| vec![DEFAULT_SYSTEM.to_owned()]),
            with_house: !self.without_house,
            settings: config.map(|config| config.settings),
            sheet: self.folder.as_ref().map(|folder| folder.read(SHIP_FILE)).transpose()?,
            overrides: self.overrides.clone(),
        })
    }
}

pub struct Game {
    pub host: Rc<Host>,
    pub selection: Selection,
}

impl Game {
    pub fn open(selection: Selection) -> Result<Self> {
        Self::with_rules(Arc::new(Rules::load(&selection.recipe()?)?), selection)
    }

    pub fn with_rules(rules: Arc<Rules>, selection: Selection) -> Result<Self> {
        Ok(Self { host: Host::new(rules)?, selection })
    }

    /// The same game with more figures overridden.
    pub fn with_overrides(&self, overrides: &[Override]) -> Result<Self> {
        Self::with_rules(self.rules().with_overrides(overrides)?, self.selection.clone())
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.host.rules
    }

    /// The campaign that runs are saved in, if they are.
    pub fn saves_in(&self) -> Option<&Folder> {
        self.selection.folder.as_ref().filter(|_| self.selection.stack.is_none() && self.selection.maps.is_empty())
    }

    /// The campaign that an order is saved in, if it is.
    pub fn saves(&self, order: &Order) -> Option<&Folder> {
        self.saves_in().filter(|_| !order.dry_run)
    }

    /// Orders for the rolls that the campaign has the table make itself, as [`Order::dice`] takes them.
    pub fn real_dice(&self) -> Vec<String> {
        let known = self.real_dice_labels().filter(|label| self.rules().knows_label(label));
        known.map(|label| format!("{label}=ask")).collect()
    }

    pub fn real_dice_labels(&self) -> impl Iterator<Item = String> {
        self.selection.folder.iter().flat_map(Folder::config).flat_map(|config| config.real_dice)
    }

    /// The situation as the next run would find it.
    pub fn situation(&self) -> Result<Situation> {
        let at = self.selection.at.clone().map(|value| Assignment { name: "at".into(), value });
        match (&self.selection.folder, &at) {
            (None, _) => self.sample_situation(at.as_slice()),
            (Some(folder), None) => self.caught_up(Journal::open(folder)?.head()?.situation),
            _ => Err(error!("--at places the sample ship, and this is a campaign")
                .hint("move its ship with `run move to=PLACE`")),
        }
    }

    pub fn caught_up(&self, situation: Situation) -> Result<Situation> {
        Ok(catch_up(&self.host, situation, &[])?.situation)
    }

    /// A situation that has just begun, with these inputs to its packs' setups.
    pub fn sample_situation(&self, inputs: &[Assignment]) -> Result<Situation> {
        Ok(catch_up(&self.host, self.empty_situation(None)?, inputs)?.situation)
    }

    pub(super) fn empty_situation(&self, date: Option<&str>) -> Result<Situation> {
        let calendar = &self.rules().calendar;
        let mut situation = Situation::default();
        situation.clocks.outside = date.map_or_else(|| calendar.start(), |date| calendar.parse(date))?;
        Ok(situation)
    }

    /// Runs a procedure and the bills that follow, and saves it all as one entry or not at all.
    pub fn run(&self, order: &Order) -> Result<Entry> {
        let is_quote = self.host.procedure(self.rules().procedure(&order.procedure)?)?.quote;
        match self.saves(order).filter(|_| !is_quote) {
            Some(folder) => self.save(folder, order.expected_head, |start| self.play(start, order)),
            None => Ok(self.run_in(self.situation()?, order)?.0),
        }
    }

    /// Runs in a situation that is not the campaign's, and returns it as the run leaves it.
    pub fn run_in(&self, situation: Situation, order: &Order) -> Result<(Entry, Situation)> {
        self.play(Played::nothing(situation), order)
    }

    /// Adds the entry that `make` returns, after catching up with any edited files.
    pub(super) fn save(
        &self,
        folder: &Folder,
        expected_head: Option<i64>,
        make: impl FnOnce(Played) -> Result<(Entry, Situation)>,
    ) -> Result<Entry> {
        let journal = Journal::open(folder)?;
        journal.writing(|| {
            let mut head = journal.head()?;
            expect_head(head.entry, expected_head)?;
            let (mut entry, situation) = make(catch_up(&self.host, head.situation.clone(), &[])?)?;
            let patch = Patch::between(&head.situation, &situation)?;
            journal.append(&mut head, &mut entry, &patch)?;
            Ok(entry)
        })
    }

    fn play(&self, mut so_far: Played, order: &Order) -> Result<(Entry, Situation)> {
        let (before, seed) = (so_far.situation.clone(), order.seed.unwrap_or_else(Generator::fresh_seed));
        let (inputs, result) = self.play_on(&mut so_far, order, Generator::new(seed))?;
        let (entry, situation) = self.entry(order.command(), &before, so_far)?;
        Ok((Entry { inputs, result, seed, secret: order.secret, ..entry }, situation))
    }

    /// Adds one procedure and the bills that follow it, or nothing if it fails. Returns its inputs and its result.
    pub(super) fn play_on(&self, so_far: &mut Played, order: &Order, generator: Generator) -> Result<(Record, Value)> {
        let host = &self.host;
        let call = order.prepare(host)?;
        let is_quote = host.procedure(call.script)?.quote;
        let result = so_far.go_on(order.tape(host, generator)?, |play| {
            let result = play.run(host, &call)?;
            if is_quote { Ok(result) } else { settle_bills(host, play).map(|()| result) }
        })?;
        let unused = host
            .unused_rulings()
            .into_iter()
            .map(|name| format!("`{name}` did not come up, so what you gave for it was not used"));
        so_far.lines.extend(unused.map(|text| Line::new(LineKind::Warning, Line::AFTERWORD, text)));
        Ok((call.inputs, result))
    }

    /// Writes up what was played.
    pub(super) fn entry(&self, command: String, before: &Situation, played: Played) -> Result<(Entry, Situation)> {
        let Played { situation, mut lines, mut postings, tape } = played;
        let (rules, calendar) = (self.rules(), &self.rules().calendar);
        let passed = situation.clocks - before.clocks;
        let mut summary = match (passed.outside, passed.aboard) {
            (0, 0) => Vec::new(),
            (outside, aboard) if outside == aboard => vec![calendar.describe(outside)],
            (outside, aboard) => {
                vec![format!("{} outside", calendar.describe(outside)), format!("{} aboard", calendar.describe(aboard))]
            }
        };
        for (name, unit) in &rules.units {
            let held = |situation: &Situation| situation.balances.of(&ledger::store(name), name);
            let (left, change) = (held(&situation), held(&situation) - held(before));
            summary.extend(
                (!change.is_zero())
                    .then(|| format!("{}{}", if change > Decimal::ZERO { "+" } else { "" }, unit.show(change))),
            );
            if left < Decimal::ZERO && change < Decimal::ZERO {
                lines.push(Line::new(
                    LineKind::Warning,
                    Line::AFTERWORD,
                    format!("the ship is in debt by {}", unit.show(-left)),
                ));
            }
        }
        postings.sort_by_key(|posting| posting.at);
        let entry = Entry {
            command,
            began: calendar.date_and_time(before.clocks.outside),
            date: calendar.date_and_time(situation.clocks.outside),
            place: self.host.place_in(&situation),
            elapsed: passed.outside,
            elapsed_aboard: passed.aboard,
            summary,
            cash: rules.unit(CASH)?.show(situation.cash()),
            lines,
            tape,
            postings,
            rules: rules.stack.clone(),
            rules_hash: rules.hash(),
            ..Entry::default()
        };
        Ok((entry, situation))
    }

    /// Swaps the campaign's stack for `stack`. Returns the game under it, and the entry.
    pub fn swap(selection: &Selection, stack: Vec<String>) -> Result<(Self, Entry)> {
        let folder = selection.folder.as_ref().ok_or_else(Folder::needed)?;
        let game = Self::open(Selection { stack: Some(stack), ..selection.clone() })?;
        game.host.load_all()?;
        let stack = &game.rules().stack;
        let entry = game.save(folder, None, |start| {
            // If saving the entry fails after this, the next command records the change.
            folder.write_stack(stack)?;
            game.entry(format!("rules use {}", stack.join(",")), &start.situation.clone(), start)
        })?;
        Ok((game, entry))
    }

    /// What the game master should know about the rules before anything is run.
    pub fn notices(&self) -> Vec<String> {
        let rules = self.rules();
        let sleepers = rules.asleep.iter().filter_map(|layer| {
            let files: Vec<&str> = layer
                .pack
                .files
                .iter()
                .filter(|file| file.name != "rules")
                .map(|file| file.source.path.as_str())
                .collect();
            let system = layer.manifest.amends.as_ref().filter(|_| !files.is_empty())?;
            Some(format!("`{}` amends {system}, so it sleeps under these rules: {}", layer.pack.name, files.join(", ")))
        });
        let borrowed = rules.sheet.borrowed_names();
        let borrowed =
            (!borrowed.is_empty()).then(|| format!("borrowed from the sample ship: {}", borrowed.join(", ")));
        sleepers.chain(borrowed).collect()
    }
}

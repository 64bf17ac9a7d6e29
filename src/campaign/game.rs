//! The rules in force with the campaign that they are played in, or with the sample ship.

use std::rc::Rc;
use std::sync::Arc;

use super::assignment::Assignment;
use super::folder::Folder;
use super::follow_calendar::expect_dated;
use super::follow_files::follow_files;
use super::journal::{Head, Journal};
use super::order::Order;
use super::selection::Selection;
use crate::names::input::AT;
use crate::pack::{Override, Role, Rules};
use crate::script::{GivenDice, Host, Run, Situation};
use crate::{Result, error};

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
        if overrides.is_empty() {
            return Ok(Self { host: self.host.clone(), selection: self.selection.clone() });
        }
        Self::with_rules(self.rules().with_overrides(overrides)?, self.selection.clone())
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.host.rules
    }

    /// The campaign that runs are saved in, if they are.
    pub fn saves_in(&self) -> Option<&Folder> {
        let is_only_trying = self.selection.stack.is_some() || !self.selection.maps.is_empty();
        if is_only_trying { None } else { self.selection.folder.as_ref() }
    }

    /// The rolls that the campaign has the table make itself.
    pub fn real_dice(&self) -> Vec<GivenDice> {
        let known = self.real_dice_labels().into_iter().filter(|label| self.rules().check_label(label).is_ok());
        known.map(|label| GivenDice::asked_for(Some(label))).collect()
    }

    pub fn real_dice_labels(&self) -> Vec<String> {
        let config = self.selection.folder.as_ref().and_then(|folder| folder.config().ok());
        config.map(|config| config.real_dice).unwrap_or_default()
    }

    /// How things stand, as the next run would find them.
    pub fn head(&self) -> Result<Head> {
        let head = self.head_even_if_undated()?;
        expect_dated(self.rules(), &head.situation)?;
        Ok(head)
    }

    pub(super) fn head_even_if_undated(&self) -> Result<Head> {
        let at = self.selection.at.as_ref().map(|place| Assignment::new(AT, place));
        match (&self.selection.folder, &at) {
            (None, _) => Ok(Head { situation: self.sample_situation(at.as_slice())?, ..Head::default() }),
            (Some(folder), None) => {
                let head = Journal::open(folder)?.head()?;
                Ok(Head { situation: self.following_files(head.situation, head.entry)?, ..head })
            }
            (Some(_), Some(_)) => Err(error!("--at places the sample ship, and this is a campaign")
                .hint("move its ship with `run move to=PLACE`")),
        }
    }

    pub fn situation(&self) -> Result<Situation> {
        Ok(self.head()?.situation)
    }

    /// For a question: how things stand, but for any `state.KEY=value` in the order; and the order as a run.
    pub fn ready(&self, order: &Order) -> Result<(Situation, Run)> {
        let mut situation = self.situation()?;
        let run = self.host.before_odds(|| order.prepare_supposing(&self.host, &mut situation))?;
        Ok((situation, run))
    }

    /// The situation that an entry left, brought into line with the files as they are now.
    pub fn following_files(&self, situation: Situation, entry: i64) -> Result<Situation> {
        Ok(follow_files(&self.host, situation, entry, &[])?.situation)
    }

    /// A campaign that has just begun, with these inputs to its packs' setups.
    pub fn sample_situation(&self, inputs: &[Assignment]) -> Result<Situation> {
        Ok(follow_files(&self.host, self.empty_situation(None)?, 0, inputs)?.situation)
    }

    pub(super) fn empty_situation(&self, date: Option<&str>) -> Result<Situation> {
        let calendar = &self.rules().calendar;
        let mut situation = Situation::default();
        situation.clocks.outside = match date {
            Some(date) => calendar.parse(date)?,
            None => calendar.start()?,
        };
        Ok(situation)
    }

    /// What the game master should know about the rules before anything is run.
    pub fn notices(&self) -> Vec<String> {
        let mut notices = Vec::new();
        for layer in &self.rules().asleep {
            let rules = layer.pack.files.iter().filter(|file| file.role != Role::Manifest);
            let paths: Vec<&str> = rules.map(|file| file.source.path.as_str()).collect();
            if let Some(system) = &layer.manifest.amends
                && !paths.is_empty()
            {
                let (pack, paths) = (&layer.pack.name, paths.join(", "));
                notices.push(format!("`{pack}` amends {system}, so it sleeps under these rules: {paths}"));
            }
        }
        for label in self.rules().doubtful_labels() {
            notices.push(format!("modifiers.ron adds to `{label}`, but no roll seems to have that label"));
        }
        notices.extend(self.notices_of_the_sheet());
        notices
    }

    /// Where the ship that the rules are given is not the one on its sheet, or has nobody aboard.
    pub fn notices_of_the_sheet(&self) -> Vec<String> {
        let rules = self.rules();
        let mut notices = Vec::new();
        let borrowed = rules.sheet.borrowed_names();
        if !borrowed.is_empty() {
            notices.push(format!("borrowed from the sample ship: {}", borrowed.join(", ")));
        }
        if rules.sheet.crew().is_empty() && rules.sample_crew().is_ok_and(|crew| !crew.is_empty()) {
            notices.push(
                "the ship has no crew, so nobody's skills count; to borrow the sample crew, take `crew` out of ship.ron"
                    .to_owned(),
            );
        }
        notices
    }
}

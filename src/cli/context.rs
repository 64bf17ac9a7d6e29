//! What every command is given: the options that go everywhere, the rules, and the terminal.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use serde::Serialize;

use super::args::Global;
use super::page::{self, Page};
use super::{prompts, show};
use crate::campaign::{Folder, Game, Journal, Live, Reload, Selection, set_aside_a_stray_rollback, update_stubs};
use crate::error::Kind;
use crate::pack::{Override, split_stack};
use crate::script::{GivenDice, Host};
use crate::{Error, Result};

pub struct Context {
    pub global: Global,
    /// Rules that are following their files, in `play` and under `--watch`.
    live: Option<Arc<Live>>,
    /// Outlives the command's game, so that no time goes on taking the rules apart just before the exit.
    kept_host: OnceCell<Rc<Host>>,
}

impl Context {
    pub fn new(global: Global) -> Self {
        Self { global, live: None, kept_host: OnceCell::new() }
    }

    pub fn following(&self, live: Arc<Live>) -> Self {
        Self { global: self.global.clone(), live: Some(live), kept_host: OnceCell::new() }
    }

    /// For one command at the prompt, whose own options come before those that `play` was given.
    pub fn with(&self, own: Global) -> Self {
        let outer = self.global.clone();
        let keeps_rules = own.campaign.is_none()
            && own.rules.is_none()
            && own.packs.is_empty()
            && own.maps.is_empty()
            && own.at.is_none();
        let global = Global {
            campaign: own.campaign.or(outer.campaign),
            rules: own.rules.or(outer.rules),
            packs: [own.packs, outer.packs].concat(),
            maps: if own.maps.is_empty() { outer.maps } else { own.maps },
            at: own.at.or(outer.at),
            json: own.json || outer.json,
        };
        let live = if keeps_rules { self.live.clone() } else { None };
        Self { global, live, kept_host: OnceCell::new() }
    }

    pub fn selection(&self, overrides: &[Override]) -> Result<Selection> {
        let Global { campaign, packs, maps, at, .. } = self.global.clone();
        let folder = Folder::find(campaign.as_deref())?;
        if let Some(folder) = &folder {
            // If it cannot be opened, whatever needs it will say so.
            open_journal(folder).ok();
            // A folder that cannot be written to is no reason to stop.
            update_stubs(&folder.0).ok();
        }
        Ok(Selection {
            folder,
            stack: self.stack(),
            without_house: false,
            packs,
            overrides: overrides.to_vec(),
            maps,
            at,
        })
    }

    pub fn stack(&self) -> Option<Vec<String>> {
        self.global.rules.as_deref().map(split_stack)
    }

    /// Loads the rules, and passes on anything that the game master should know about them.
    pub fn game(&self, overrides: &[Override]) -> Result<Game> {
        if let Some(live) = &self.live {
            return live.game(overrides);
        }
        let game = Game::open(self.selection(overrides)?)?;
        announce(&game);
        self.kept_host.get_or_init(|| game.host.clone());
        Ok(game)
    }

    /// Does `work` now and after every save, until the user stops it.
    pub fn watch(&self, work: impl Fn(&Self) -> Result<()>) -> Result<()> {
        let live = Arc::new(Live::new(self.selection(&[])?));
        if live.selection.library().roots().next().is_none() {
            return Err(Error::new("there are no files to watch").hint("go into a campaign, or add --packs DIR"));
        }
        let mut watcher = live.watcher()?;
        let context = self.following(live.clone());
        loop {
            match context.work_if_reloaded(&live, &work) {
                Ok(()) => {}
                Err(error) if error.kind == Kind::OutputClosed => return Err(error),
                Err(error) => show::error(&error),
            }
            watcher.wait();
        }
    }

    fn work_if_reloaded(&self, live: &Live, work: impl Fn(&Self) -> Result<()>) -> Result<()> {
        match live.refresh() {
            Reload::Unchanged => Ok(()),
            Reload::Broken(error) => Err(error),
            Reload::Loaded => {
                if self.can_ask() {
                    page::clear_screen()?;
                    show::notice("watching for saves; Ctrl-C stops");
                }
                announce(&live.game(&[])?);
                work(self)
            }
        }
    }

    pub fn can_ask(&self) -> bool {
        page::is_interactive() && !self.global.json
    }

    /// Only the `play` prompt stops for dice unasked.
    pub fn real_dice(&self, game: &Game) -> Vec<GivenDice> {
        if self.live.is_some() && self.can_ask() { game.real_dice() } else { Vec::new() }
    }

    /// Abandons the command unless the person agrees. With nobody to ask, it goes on.
    pub fn confirm(&self, question: &str) -> Result<()> {
        if self.can_ask() { prompts::confirm(question) } else { Ok(()) }
    }

    pub fn journal(&self) -> Result<Journal> {
        open_journal(&Folder::require(self.global.campaign.as_deref())?)
    }

    /// Shows what a command is about to do. JSON has only the answer.
    pub fn preview(&self, render: impl FnOnce(&mut Page)) -> Result<()> {
        if self.global.json { Ok(()) } else { print_page(render) }
    }

    /// Prints an answer as JSON, or else as `render` writes it.
    pub fn answer(&self, answer: &impl Serialize, render: impl FnOnce(&mut Page)) -> Result<()> {
        if self.global.json { page::print_json(answer) } else { print_page(render) }
    }
}

fn open_journal(folder: &Folder) -> Result<Journal> {
    if let Some(file) = set_aside_a_stray_rollback(folder)? {
        let file = file.display();
        show::notice(&format!("a crash left a file that belongs to another copy of the journal; it is now {file}"));
    }
    let journal = Journal::open(folder)?;
    if let Some(copy) = &journal.kept_copy {
        let copy = copy.display();
        show::notice(&format!(
            "the journal is now in a format that older jumptapes cannot open; the old one is {copy}"
        ));
    }
    Ok(journal)
}

fn print_page(render: impl FnOnce(&mut Page)) -> Result<()> {
    let mut page = Page::default();
    render(&mut page);
    page.print()
}

pub fn announce(game: &Game) {
    for warning in &game.rules().warnings {
        show::warning(warning);
    }
    for notice in game.notices() {
        show::notice(&notice);
    }
}

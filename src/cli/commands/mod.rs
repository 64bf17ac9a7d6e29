//! Each command: call the library, then show what it says.

mod history;
mod odds;
mod play;
mod rules;
mod run;
mod transfer;
mod travel;

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use clap::CommandFactory;
use serde::Serialize;

use super::args::{Cli, Command, Global, ServeArgs};
use super::page::{self, Page};
use super::prompts::{self, TableSide};
use super::show;
use crate::campaign::{Folder, Game, Journal, Live, Reload, Selection};
use crate::pack::Override;
use crate::script::Host;
use crate::web::Server;
use crate::{Error, Result};

pub fn dispatch(command: Command, context: &Context) -> Result<()> {
    match command {
        Command::New(args) => run::new(args, context),
        Command::Run(args) => run::run(args, context),
        Command::Roll(args) => run::roll(args, context),
        Command::Odds(args) if args.watch => context.watch(|context| odds::odds(&args, context)),
        Command::Odds(args) => odds::odds(&args, context),
        Command::Forecast(args) => odds::forecast(&args, context),
        Command::Map(args) => travel::map(&args, context),
        Command::Route(args) => travel::route(&args, context),
        Command::Export(args) => transfer::export(&args, context),
        Command::Import(args) => transfer::import(&args, context),
        Command::Restore(args) => transfer::restore(&args, context),
        Command::Serve(args) => serve(&args, context),
        Command::Play => play::play(context),
        Command::Status => history::status(context),
        Command::Log(args) => history::log(&args, context),
        Command::Ledger(args) => history::ledger(&args, context),
        Command::Undo => history::amended("Undid", &context.journal()?.undo(None)?, context),
        Command::Redo => history::amended("Redid", &context.journal()?.redo(None)?, context),
        Command::Reveal { entry } => history::amended("Revealed", &context.journal()?.reveal(entry, None)?, context),
        Command::Rules(command) => rules::dispatch(command, context),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "jumptape", &mut script);
            page::print_bytes(&script)
        }
    }
}

fn serve(args: &ServeArgs, context: &Context) -> Result<()> {
    let server = Server::bind(context.selection(&[])?, &args.host, args.port)?;
    let addresses = &server.addresses;
    context.answer(addresses, |page| {
        page.line(page::BOLD, &addresses.game_master);
        addresses
            .players
            .iter()
            .for_each(|address| _ = page.line(page::PLAIN, format_args!("Players' view: {address}")));
        page.line(page::DIM, "Keep the first address to yourself. Ctrl-C stops the server.");
    })?;
    if context.can_ask() && !args.no_open {
        // The address is printed, so a machine with no browser has lost nothing.
        _ = open::that_detached(&addresses.game_master);
    }
    server.run()
}

/// What every command is given.
pub struct Context {
    global: Global,
    /// Rules that are following their files, in `play` and under `--watch`.
    live: Option<Arc<Live>>,
    kept: OnceCell<Rc<Host>>,
}

impl Context {
    pub fn new(global: Global) -> Self {
        Self { global, live: None, kept: OnceCell::new() }
    }

    fn following(&self, live: Arc<Live>) -> Self {
        Self { global: self.global.clone(), live: Some(live), kept: OnceCell::new() }
    }

    /// For one command at the prompt, whose own options come before those that `play` was given.
    fn with(&self, own: Global) -> Self {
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
        Self { global, live: self.live.clone().filter(|_| keeps_rules), kept: OnceCell::new() }
    }

    fn selection(&self, overrides: &[Override]) -> Result<Selection> {
        let Global { campaign, packs, maps, at, .. } = self.global.clone();
        let folder = Folder::find(campaign.as_deref())?;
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

    fn stack(&self) -> Option<Vec<String>> {
        self.global.rules.as_deref().map(split_stack)
    }

    /// Loads the rules, and passes on anything that the game master should know about them.
    fn game(&self, overrides: &[Override]) -> Result<Game> {
        match &self.live {
            Some(live) => live.game(overrides),
            // A command that runs once need not spend time taking its rules apart before it exits.
            None => Game::open(self.selection(overrides)?)
                .inspect(announce)
                .inspect(|game| self.kept.set(game.host.clone()).unwrap_or_default()),
        }
    }

    /// Does `work` now and after every save, until the user stops it.
    fn watch(&self, work: impl Fn(&Self) -> Result<()>) -> Result<()> {
        let live = Arc::new(Live::new(self.selection(&[])?));
        if live.selection.library().roots().next().is_none() {
            return Err(Error::new("there are no files to watch").hint("go into a campaign, or add --packs DIR"));
        }
        let mut watcher = live.watcher()?;
        let context = self.following(live.clone());
        loop {
            let outcome = match live.refresh() {
                Reload::Unchanged => Ok(()),
                Reload::Broken(error) => Err(error),
                Reload::Loaded => {
                    if self.can_ask() {
                        page::clear_screen()?;
                        show::notice("watching for saves; Ctrl-C stops");
                    }
                    live.game(&[]).inspect(announce).and_then(|_| work(&context))
                }
            };
            match outcome {
                Err(error) if error.kind == crate::error::Kind::OutputClosed => return Err(error),
                outcome => outcome.unwrap_or_else(|error| show::error(&error)),
            }
            watcher.wait();
        }
    }

    fn can_ask(&self) -> bool {
        page::is_interactive() && !self.global.json
    }

    fn prompts(&self, command: String) -> Option<Rc<TableSide>> {
        self.can_ask().then(|| Rc::new(TableSide::new(command)))
    }

    /// Only the `play` prompt stops for dice unasked.
    fn real_dice(&self, game: &Game) -> Vec<String> {
        if self.live.is_some() && self.can_ask() { game.real_dice() } else { Vec::new() }
    }

    /// Abandons the command unless the person agrees. With nobody to ask, it goes on.
    fn confirm(&self, question: &str) -> Result<()> {
        if self.can_ask() { prompts::confirm(question) } else { Ok(()) }
    }

    fn journal(&self) -> Result<Journal> {
        Journal::open(&Folder::require(self.global.campaign.as_deref())?)
    }

    /// Prints an answer as JSON, or else as `render` writes it.
    fn answer(&self, answer: &impl Serialize, render: impl FnOnce(&mut Page)) -> Result<()> {
        if self.global.json {
            return page::print_json(answer);
        }
        let mut page = Page::default();
        render(&mut page);
        page.print()
    }
}

fn announce(game: &Game) {
    game.rules().warnings.iter().for_each(show::warning);
    game.notices().iter().for_each(|notice| show::notice(notice));
}

fn split_stack(typed: &str) -> Vec<String> {
    typed.split(',').map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

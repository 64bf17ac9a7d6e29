//! Asks the person at the terminal for real dice and for answers.

use std::cell::RefCell;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::page::{BOLD, Page};
use super::show;
use crate::campaign::Entry;
use crate::script::{Line, Person, Question, Value};
use crate::{Error, Result, error, text};

pub struct TableSide {
    command: String,
    /// The working that has been shown, once anything has been asked.
    shown: RefCell<Option<Vec<Line>>>,
}

impl TableSide {
    pub fn new(command: String) -> Self {
        Self { command, shown: RefCell::default() }
    }

    /// How many of an entry's lines were shown on the way, if anything was asked.
    pub fn shown_of(&self, entry: &Entry) -> Option<usize> {
        // A leg that is refused midway leaves none of its lines in the entry.
        self.shown.take().map(|shown| shown.iter().zip(&entry.lines).take_while(|(shown, kept)| shown == kept).count())
    }

    /// Asks until `read` accepts what is typed.
    fn ask<T>(&self, so_far: &[Line], prompt: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
        let mut page = Page::default();
        let shown = self.shown.replace(Some(so_far.to_vec()));
        if shown.is_none() {
            page.line(BOLD, &self.command);
        }
        show::entry::working(&mut page, &so_far[shown.map_or(0, |shown| shown.len())..]);
        page.print()?;
        loop {
            let typed =
                DefaultEditor::new().and_then(|mut editor| editor.readline(&format!("  {} ", text::harmless(prompt))));
            match read(typed.map_err(unanswered)?.trim()) {
                Ok(answer) => return Ok(answer),
                Err(mistake) => show::error(&mistake),
            }
        }
    }
}

pub fn confirm(question: &str) -> Result<()> {
    let typed = DefaultEditor::new()
        .and_then(|mut editor| editor.readline(&format!("{question} [Y/n] ")))
        .map_err(unanswered)?;
    if ["", "y", "yes"].contains(&text::fold(&typed).as_str()) { Ok(()) } else { Err(Error::abandoned()) }
}

pub fn unanswered(cause: ReadlineError) -> Error {
    match cause {
        ReadlineError::Interrupted | ReadlineError::Eof => Error::abandoned(),
        other => error!("cannot read from the terminal: {other}"),
    }
}

impl Person for TableSide {
    fn faces(&self, so_far: &[Line], label: &str, dice: &str, check: &dyn Fn(&str) -> Result<()>) -> Result<String> {
        let prompt = format!("{label}: roll {dice} and type the faces, or Enter to have them rolled >");
        self.ask(so_far, &prompt, |typed| check(typed).map(|()| typed.to_owned()))
    }

    fn answer(&self, so_far: &[Line], question: &Question) -> Result<Value> {
        let choices: Vec<String> = question.choices.iter().map(Value::to_string).collect();
        let choices = if choices.is_empty() { String::new() } else { format!(" ({})", choices.join(", ")) };
        let default = if *question.default == Value::Nil { String::new() } else { format!(" [{}]", question.default) };
        self.ask(so_far, &format!("{}{choices}{default} >", question.text), question.read)
    }
}

//! Asks the person at the terminal for real dice and for answers.

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::page::{ACCENT, BOLD, PLAIN, Page, left};
use super::show;
use crate::script::{Line, Question, Wanted};
use crate::{Error, Result, error, text};

/// The questions of one command. Its run is made again after each, and no line is shown twice.
pub struct Conversation {
    heading: String,
    /// The working that has been shown, once anything has been asked.
    shown: Option<Vec<Line>>,
}

impl Conversation {
    pub fn new(heading: String) -> Self {
        Self { heading, shown: None }
    }

    /// How many of these lines have been shown, if anything has been asked.
    pub fn already_shown(&self, lines: &[Line]) -> Option<usize> {
        let shown = self.shown.as_ref()?;
        // A leg that is refused midway leaves none of its lines in the entry.
        let same = shown.iter().zip(lines).take_while(|(shown, line)| shown.tells_the_same(line));
        Some(same.count())
    }

    pub fn ask(&mut self, question: &Question) -> Result<String> {
        let mut page = Page::default();
        let shown = self.already_shown(&question.so_far);
        if shown.is_none() {
            page.line(BOLD, &self.heading);
        }
        show::entry::working(&mut page, &question.so_far[shown.unwrap_or(0)..]);
        page.print()?;
        self.shown = Some(question.so_far.clone());
        if let Some(mistake) = &question.mistake {
            show::error(mistake);
        }
        let asked = text::harmless(&prompt(&question.wanted));
        let typed = read_line(&format!("  {asked} > "))?;
        Ok(typed.trim().to_owned())
    }
}

fn prompt(wanted: &Wanted) -> String {
    let mut prompt = wanted.in_words();
    match wanted {
        Wanted::Faces { .. } => prompt += ", or Enter to have them rolled",
        Wanted::Input { choices, default, .. } => {
            if !choices.is_empty() {
                prompt += &format!(" ({})", choices.join(", "));
            }
            if let Some(default) = default {
                prompt += &format!(" [{default}]");
            }
        }
    }
    prompt
}

/// Each choice is a word, what it means, and its value. Its number or the start of its word picks it.
pub fn choose<T: Copy>(question: &str, choices: &[(&str, &str, T)]) -> Result<T> {
    let mut page = Page::default();
    let row = |(number, (word, about, _)): (usize, &(&str, &str, T))| {
        vec![left(PLAIN, number), left(ACCENT, word), left(PLAIN, about)]
    };
    page.line(BOLD, question).table(2, (1..).zip(choices).map(row));
    page.print()?;
    loop {
        let typed = text::fold(&read_line("  Which? > ")?);
        for (number, (word, _, value)) in (1..).zip(choices) {
            if typed == format!("{number}") || (!typed.is_empty() && word.starts_with(&typed)) {
                return Ok(*value);
            }
        }
        show::error(&error!("that is not one of them").hint("type its number or its word"));
    }
}

pub fn confirm(question: &str) -> Result<()> {
    if agrees(question)? { Ok(()) } else { Err(Error::abandoned()) }
}

pub fn agrees(question: &str) -> Result<bool> {
    loop {
        let typed = read_line(&format!("{question} [Y/n] "))?;
        if typed.trim().is_empty() {
            return Ok(true);
        }
        if let Some(answer) = text::yes_or_no(&typed) {
            return Ok(answer);
        }
    }
}

fn read_line(prompt: &str) -> Result<String> {
    let mut editor = DefaultEditor::new().map_err(unanswered)?;
    editor.readline(prompt).map_err(unanswered)
}

pub fn unanswered(cause: ReadlineError) -> Error {
    match cause {
        ReadlineError::Interrupted | ReadlineError::Eof => Error::abandoned(),
        other => error!("cannot read from the terminal: {other}"),
    }
}

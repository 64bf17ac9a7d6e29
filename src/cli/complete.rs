//! Tab completion at the prompt: commands, procedures, inputs, choices and places.

use std::sync::Arc;

use clap::CommandFactory;
use rustyline::completion::{Completer, Pair};
use rustyline::{Helper, Highlighter, Hinter, Validator};

use super::args::Cli;
use crate::campaign::{FormInput, Game, Live};
use crate::script::InputKind;
use crate::{Result, text, typed_line};

const MOST_PLACES: usize = 200;

#[derive(Helper, Highlighter, Hinter, Validator)]
pub struct Completion(pub Arc<Live>);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let Self(live) = self;
        // In the middle of a line there is nowhere to show an error, so it only means no suggestions.
        let suggestions = live.game(&[]).and_then(|game| complete(&game, &line[..cursor])).unwrap_or_default();
        Ok((suggestions.start, suggestions.words.iter().map(|word| candidate(word)).collect()))
    }
}

/// A word is listed without the quotes and the space that are typed with it.
fn candidate(word: &str) -> Pair {
    let replacement = text::harmless(word);
    Pair { display: replacement.trim_matches([' ', '"']).to_owned(), replacement }
}

#[derive(Default)]
struct Suggestions {
    /// Where the text that they would replace starts.
    start: usize,
    words: Vec<String>,
}

/// What could stand at the end of `line`.
fn complete(game: &Game, line: &str) -> Result<Suggestions> {
    let start = start_of_last_word(line);
    let (earlier, word) = line.split_at(start);
    let earlier: Vec<&str> = earlier.split_whitespace().collect();
    match earlier[..] {
        ["route" | "map", ..] => {
            let before = length_before_place(word);
            let typed = word[before..].trim_start_matches('"');
            Ok(Suggestions { start: start + before, words: places(game, typed)? })
        }
        [] => {
            let mut names = procedure_names(game, word)?;
            names.extend(command_names());
            Ok(Suggestions { start, words: beginning_with(word, names) })
        }
        ["run" | "odds" | "help"] => {
            Ok(Suggestions { start, words: beginning_with(word, procedure_names(game, word)?) })
        }
        ["run" | "odds" | "help", procedure, ..] | [procedure, ..] => complete_input(game, procedure, line, start),
    }
}

/// A space inside quotes that are still open does not start a word.
fn start_of_last_word(line: &str) -> usize {
    let has_open_quote = line.matches('"').count() % 2 == 1;
    let outside_quotes = match line.rsplit_once('"') {
        Some((before_quote, _)) if has_open_quote => before_quote,
        _ => line,
    };
    outside_quotes.rfind(' ').map_or(0, |at| at + 1)
}

/// A place may follow an option's `=`, or a comma in its list, as in `via=Ember,Ash`.
fn length_before_place(word: &str) -> usize {
    let before_quote = word.split('"').next().unwrap_or(word);
    before_quote.rfind(['=', ',']).map_or(0, |at| at + 1)
}

fn command_names() -> Vec<String> {
    Cli::command().get_subcommands().map(|command| format!("{} ", command.get_name())).collect()
}

/// Steps are many and seldom run by themselves, so they are offered only after a few letters.
fn procedure_names(game: &Game, typed: &str) -> Result<Vec<String>> {
    let with_steps = typed.len() > 2;
    let mut names = Vec::new();
    for procedure in game.procedures()? {
        if with_steps || !procedure.step {
            names.push(procedure.name + " ");
        }
    }
    Ok(names)
}

/// The word at `start` is the name of one of the procedure's inputs or, after its `=`, a value for it.
fn complete_input(game: &Game, procedure: &str, line: &str, start: usize) -> Result<Suggestions> {
    let inputs = game.form(&game.situation()?, procedure)?.inputs;
    let word = &line[start..];
    let Some((name, typed)) = word.split_once('=') else {
        let names = inputs.iter().map(|input| format!("{}=", input.name));
        let unused = names.filter(|name| !line.contains(&format!(" {name}"))).collect();
        return Ok(Suggestions { start, words: beginning_with(word, unused) });
    };
    let words = match inputs.iter().find(|input| input.name == name) {
        Some(input) => values_for(game, input, typed.trim_start_matches('"'))?,
        None => Vec::new(),
    };
    Ok(Suggestions { start: start + name.len() + 1, words })
}

fn values_for(game: &Game, input: &FormInput, typed: &str) -> Result<Vec<String>> {
    let choices = match input.kind {
        InputKind::Place => return places(game, typed),
        InputKind::Boolean => vec![as_typed("true"), as_typed("false")],
        _ => input.choices.iter().map(|choice| as_typed(choice)).collect(),
    };
    Ok(beginning_with(typed, choices))
}

fn beginning_with(typed: &str, mut words: Vec<String>) -> Vec<String> {
    let typed = text::fold(typed);
    words.retain(|word| text::fold(word.trim_start_matches('"')).starts_with(&typed));
    words
}

fn places(game: &Game, typed: &str) -> Result<Vec<String>> {
    let Some(map) = game.rules().atlas.map()? else { return Ok(Vec::new()) };
    Ok(map.names_starting(typed).take(MOST_PLACES).map(as_typed).collect())
}

/// With quotes if it needs them, and a space to start the next word.
fn as_typed(value: &str) -> String {
    typed_line::quoted(value) + " "
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Selection;

    #[test]
    fn completes_procedures_inputs_choices_and_places() {
        let game = Game::open(Selection { maps: vec!["sample".into()], ..Selection::default() }).unwrap();
        let offered = |line| {
            let Suggestions { start, words } = complete(&game, line).unwrap();
            (start, words)
        };
        assert_eq!(offered("ju"), (0, vec!["jump ".to_owned()]));
        assert_eq!(offered("odds jump dist"), (10, vec!["distance=".to_owned()]));
        assert_eq!(offered("jump on_bad_plot=R"), (17, vec!["replot ".to_owned()]));
        assert_eq!(offered("route Flint via=Ember,ashf"), (22, vec!["Ashfall ".to_owned()]));
        assert_eq!(offered("trip to=cote"), (8, vec!["\"Côte d’Aube\" ".to_owned()]));
        assert_eq!(offered("trip to=\"Pale A"), (8, vec!["\"Pale Anchor\" ".to_owned()]));
    }
}

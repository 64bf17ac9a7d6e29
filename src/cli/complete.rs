//! Tab completion at the prompt: commands, procedures, inputs, choices and places.

use std::sync::Arc;

use clap::CommandFactory;
use rustyline::completion::{Completer, Pair};
use rustyline::{Helper, Highlighter, Hinter, Validator};

use super::args::Cli;
use crate::campaign::{Game, Live};
use crate::script::InputKind;
use crate::{Result, text};

const MOST_PLACES: usize = 200;

#[derive(Helper, Highlighter, Hinter, Validator)]
pub struct Completion(pub Arc<Live>);

impl Completer for Completion {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &rustyline::Context) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (start, words) = self.0.game(&[]).and_then(|game| complete(&game, &line[..cursor])).unwrap_or_default();
        let pair = |word: String| Pair { display: word.trim_matches([' ', '"']).to_owned(), replacement: word };
        Ok((start, words.iter().map(|word| text::harmless(word)).map(pair).collect()))
    }
}

/// Where the word being typed starts, and what could stand there.
fn complete(game: &Game, line: &str) -> Result<(usize, Vec<String>)> {
    let open_quote = line.rfind('"').filter(|_| line.matches('"').count() % 2 == 1);
    let start = line[..open_quote.unwrap_or(line.len())].rfind(' ').map_or(0, |at| at + 1);
    let (earlier, word) = line.split_at(start);
    let mut earlier = earlier.split_whitespace().peekable();
    let command = earlier.next_if(|first| ["run", "odds", "help", "route", "map"].contains(first));
    let beginning_with = |typed: &str, names: Vec<String>| {
        names
            .into_iter()
            .filter(|name| text::fold(name.trim_start_matches('"')).starts_with(&text::fold(typed)))
            .collect()
    };

    if matches!(command, Some("route" | "map")) {
        // A place may follow an option's `=`, or a comma in its list.
        let before = word.split('"').next().and_then(|bare| bare.rfind(['=', ','])).map_or(0, |at| at + 1);
        return Ok((start + before, places(game, word[before..].trim_start_matches('"'))?));
    }
    let Some(procedure) = earlier.next() else {
        let commands = Cli::command()
            .get_subcommands()
            .filter(|_| command.is_none())
            .map(|command| format!("{} ", command.get_name()))
            .collect();
        let procedures = game
            .procedures()?
            .into_iter()
            .filter(|listed| !listed.step || word.len() > 2)
            .map(|listed| listed.name + " ");
        return Ok((start, beginning_with(word, [procedures.collect::<Vec<_>>(), commands].concat())));
    };
    let inputs = game.form(&game.situation()?, procedure)?.inputs;
    let Some((name, typed)) = word.split_once('=') else {
        let unused =
            inputs.into_iter().map(|input| input.name + "=").filter(|name| !line.contains(&format!(" {name}")));
        return Ok((start, beginning_with(word, unused.collect())));
    };
    let typed = typed.trim_start_matches('"');
    let values = match inputs.iter().find(|input| input.name == name) {
        Some(input) if input.kind == InputKind::Place => places(game, typed)?,
        Some(input) if input.kind == InputKind::Boolean => {
            beginning_with(typed, ["true", "false"].map(as_typed).to_vec())
        }
        input => beginning_with(
            typed,
            input.iter().flat_map(|input| &input.choices).map(|choice| as_typed(choice)).collect(),
        ),
    };
    Ok((start + name.len() + 1, values))
}

fn places(game: &Game, typed: &str) -> Result<Vec<String>> {
    let names = game.rules().atlas.map()?.into_iter().flat_map(|map| map.names_starting(typed));
    Ok(names.take(MOST_PLACES).map(as_typed).collect())
}

fn as_typed(value: &str) -> String {
    if value.contains([' ', '\'']) { format!("\"{value}\" ") } else { format!("{value} ") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Selection;

    #[test]
    fn completes_procedures_inputs_choices_and_places() {
        let game = Game::open(Selection { maps: vec!["sample".into()], ..Selection::default() }).unwrap();
        let offered = |line| complete(&game, line).unwrap();
        assert_eq!(offered("ju"), (0, vec!["jump ".to_owned()]));
        assert_eq!(offered("odds jump dist"), (10, vec!["distance=".to_owned()]));
        assert_eq!(offered("jump on_bad_plot=R"), (17, vec!["replot ".to_owned()]));
        assert_eq!(offered("route Flint via=Ember,ashf"), (22, vec!["Ashfall ".to_owned()]));
        assert_eq!(offered("trip to=cote"), (8, vec!["\"Côte d’Aube\" ".to_owned()]));
        assert_eq!(offered("trip to=\"Pale A"), (8, vec!["\"Pale Anchor\" ".to_owned()]));
    }
}

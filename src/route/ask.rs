//! Putting a question to one of the pack's procedures for routes.

use serde::de::DeserializeOwned;

use crate::campaign::Game;
use crate::script::{Playthrough, Record, Situation};
use crate::{Result, error};

pub(super) fn ask<T: DeserializeOwned>(
    game: &Game,
    situation: &Situation,
    procedure: &str,
    inputs: Record,
) -> Result<T> {
    let answer = Playthrough::silent(&game.host, situation.clone()).run(&game.host.call(procedure, inputs)?)?;
    serde_json::to_value(answer).and_then(serde_json::from_value).map_err(|cause| {
        error!("`{procedure}` returns something that routes cannot use: {cause}")
            .hint(format!("`jumptape rules show {procedure}` prints the versions beneath yours"))
    })
}

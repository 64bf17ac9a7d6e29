//! Real dice, as the game master gives them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::pack::has_label;
use crate::{text, typed_line};

const ASK: &str = "ask";

/// Real dice for the rolls with one label, or for any roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GivenDice {
    pub label: Option<String>,
    /// As they were typed, since only a die can say whether `00` or `+` is a face of it.
    pub faces: VecDeque<String>,
    /// Whether they are to be asked for when the roll comes.
    pub ask: bool,
}

impl GivenDice {
    pub fn asked_for(label: Option<String>) -> Self {
        Self { label, faces: VecDeque::new(), ask: true }
    }

    pub fn typed(label: Option<String>, faces: &str) -> Self {
        if text::same_name(faces, ASK) {
            return Self::asked_for(label);
        }
        Self { label, faces: split_faces(faces), ask: false }
    }

    /// `3 4`, `plot=3,4`, `ask`, or several such as `plot=7, jump=ask`.
    pub fn parse_all(typed: &str) -> Vec<Self> {
        let mut all = Vec::new();
        for item in typed_line::assignments_in(typed) {
            let (label, faces) = match item.rsplit_once('=') {
                Some((label, faces)) => (Some(label.trim().to_owned()), faces),
                None => (None, item.as_str()),
            };
            match faces.rsplit_once(',') {
                Some((faces, last)) if text::same_name(last, ASK) => {
                    all.extend([Self::typed(label, faces), Self::asked_for(None)]);
                }
                _ => all.push(Self::typed(label, faces)),
            }
        }
        all
    }

    pub(super) fn serves(&self, label: &str) -> bool {
        self.label.as_ref().is_none_or(|wanted| has_label(label, wanted))
    }
}

pub(super) fn split_faces(typed: &str) -> VecDeque<String> {
    typed.split([' ', ',', '\t', ';']).filter(|face| !face.is_empty()).map(str::to_owned).collect()
}

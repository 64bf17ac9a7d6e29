//! Procedures as they are offered to the game master: in help, in completion and in forms.

use serde::Serialize;

use super::game::Game;
use crate::Result;
use crate::pack::Role;
use crate::script::{Call, DescribedInput, InputKind, Playthrough, Record, Situation, Value};

#[derive(Debug, Serialize)]
pub struct ListedProcedure {
    pub name: String,
    pub about: String,
    /// The pack that first declares it.
    pub pack: String,
    pub step: bool,
    pub quote: bool,
}

#[derive(Debug, Serialize)]
pub struct Form {
    pub name: String,
    pub about: String,
    pub quote: bool,
    pub inputs: Vec<FormInput>,
}

/// Choices and the default are as things stand, and written as they would be typed.
#[derive(Debug, Serialize)]
pub struct FormInput {
    pub name: String,
    pub about: String,
    #[serde(rename = "type")]
    pub kind: InputKind,
    pub bounds: Option<String>,
    pub choices: Vec<String>,
    pub default: Option<String>,
    pub required: bool,
    pub ask: Option<String>,
}

impl Game {
    /// Those of the topmost pack first.
    pub fn procedures(&self) -> Result<Vec<ListedProcedure>> {
        let rules = self.rules();
        let mut firsts: Vec<_> =
            rules.scripts.iter().filter(|script| script.role == Role::Procedure && script.base.is_none()).collect();
        firsts.sort_by_key(|script| std::cmp::Reverse(script.layer));
        let mut listed = Vec::new();
        for first in firsts {
            let procedure = self.host.procedure_named(&first.name)?;
            listed.push(ListedProcedure {
                name: first.name.to_string(),
                about: procedure.about.clone(),
                pack: rules.layers[first.layer].pack.name.clone(),
                step: procedure.step,
                quote: procedure.quote,
            });
        }
        Ok(listed)
    }

    pub fn form(&self, situation: &Situation, name: &str) -> Result<Form> {
        self.form_given(situation, &self.host.call(name, Record::new())?)
    }

    /// With the defaults that follow from the inputs that `call` already has.
    pub fn form_given(&self, situation: &Situation, call: &Call) -> Result<Form> {
        let host = &self.host;
        let described = host.run_with(Playthrough::silent(host, situation.clone()), || host.describe_inputs(call))?;
        let form_input = |DescribedInput { input, choices, default }| FormInput {
            name: input.name.to_string(),
            kind: input.kind,
            bounds: input.expected().bounds(),
            choices: choices.iter().map(Value::to_string).collect(),
            default: default.is_scalar().then(|| input.show(self.rules(), &default)),
            required: input.is_required(),
            about: input.about,
            ask: input.ask,
        };
        let procedure = host.procedure(call.script)?;
        let can_be_typed = |described: &DescribedInput| described.input.kind != InputKind::Table;
        let inputs = described.into_iter().filter(can_be_typed).map(form_input).collect();
        Ok(Form { name: procedure.name.to_string(), about: procedure.about.clone(), quote: procedure.quote, inputs })
    }
}

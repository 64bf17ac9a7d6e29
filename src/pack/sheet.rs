//! The ship's sheet: what the game master typed, completed from the stack's sample ship.

use super::layer::{expect_like, plain};
use super::node::{Content, Fields, Node, Property};
use crate::{Result, error, text};

const CREW: &str = "crew";

#[derive(Clone, Debug)]
pub struct Sheet {
    pub node: Node,
    /// What came from the sample ship: a record with the shape of `ship.ron`, whose crew hold
    /// only their names and borrowed fields.
    pub borrowed: Node,
}

impl Sheet {
    /// `person` holds the value of each crew field for those who do not give it.
    pub(super) fn new(typed: Option<&Node>, sample: &Node, person: &Node) -> Result<Self> {
        let mut node = plain(typed.unwrap_or(sample).clone())?;
        let mut borrowed = complete(&mut node, sample, "the ship")?;
        if let Some(Content::List(crew)) = node.get_mut(CREW).map(|crew| &mut crew.content) {
            let lent = complete_crew(crew, sample.get(CREW).map_or(&[], Node::items), person)?;
            if !lent.is_empty() {
                borrowed.insert(CREW.to_owned(), Property::of(sample.with(Content::List(lent))));
            }
        }
        Ok(Self { node, borrowed: sample.with(Content::Record(borrowed)) })
    }

    pub fn name(&self) -> Option<&str> {
        self.node.get("name").and_then(Node::as_text)
    }

    pub fn crew_names(&self) -> Vec<String> {
        let crew = self.node.get(CREW).map_or(&[][..], Node::items);
        crew.iter().filter_map(|person| person.get("name")?.as_text()).map(str::to_owned).collect()
    }

    /// The names of the borrowed fields, those of the crew as `crew.FIELD`.
    pub fn borrowed_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.borrowed.keys().filter(|&key| key != CREW).map(str::to_owned).collect();
        let crew = self.borrowed.get(CREW).map_or(&[][..], Node::items);
        let of_crew: indexmap::IndexSet<&str> = crew.iter().flat_map(Node::keys).filter(|&key| key != "name").collect();
        names.extend(of_crew.iter().map(|key| format!("{CREW}.{key}")));
        names
    }
}

/// Checks `node` against `model`, fills in what it lacks, and returns what was filled in.
fn complete(node: &mut Node, model: &Node, whose: &str) -> Result<Fields> {
    let mut fields = Fields::new();
    for (key, property) in node.expect_record()? {
        let key = match (model.fields().zip(model.position(key)), text::near_miss(key, model.keys())) {
            (Some((known, at)), _) => {
                expect_like(&known[at].value, &property.value, &format!("`{key}`"))?;
                known.keys()[at].clone()
            }
            (None, Some(meant)) => {
                return Err(error!("{whose} has no field `{key}`").suggest(key, [meant]).at(&property.key));
            }
            (None, None) => key.clone(),
        };
        if fields.insert(key.clone(), property.clone()).is_some() {
            return Err(error!("the key `{key}` is given twice").hint("keep one of them").at(&property.key));
        }
    }
    let lacking = model.properties().filter(|(key, _)| !fields.contains_key(*key));
    let lacking: Fields = lacking.map(|(key, property)| (key.to_owned(), property.clone())).collect();
    fields.extend(lacking.clone());
    node.content = Content::Record(fields);
    Ok(lacking)
}

/// A field that nobody in the crew gives belongs to a system that the sheet was not written
/// for. Each person borrows it from the member of the sample crew at the same place in the list.
fn complete_crew(crew: &mut [Node], samples: &[Node], person: &Node) -> Result<Vec<Node>> {
    let given: Vec<String> = crew.iter().flat_map(Node::keys).map(text::fold).collect();
    let mut names = Vec::new();
    let mut borrowed = Vec::new();
    for (index, member) in crew.iter_mut().enumerate() {
        member.expect_record()?;
        let name = member
            .get("name")
            .ok_or_else(|| error!("this member of the crew has no name").hint("add name: \"…\"").at(&member.span))?
            .clone();
        if names.contains(&text::fold(name.text()?)) {
            return Err(error!("two of the crew are called {}", name.span.text())
                .hint("give each a name of their own")
                .at(&name.span));
        }
        names.push(text::fold(name.text()?));

        let defaulted = complete(member, person, "a member of the crew")?;
        let lendable = samples.get(index).into_iter().flat_map(Node::properties);
        let lent = lendable.filter(|(key, _)| defaulted.contains_key(*key) && !given.iter().any(|given| given == key));
        let lent: Fields = lent.map(|(key, property)| (key.to_owned(), property.clone())).collect();
        if let Some(fields) = member.fields_mut().filter(|_| !lent.is_empty()) {
            fields.extend(lent.clone());
            borrowed.push(name.with(Content::Record(
                [("name".to_owned(), Property::of(name.clone()))].into_iter().chain(lent).collect(),
            )));
        }
    }
    Ok(borrowed)
}

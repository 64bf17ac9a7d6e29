//! The ship's sheet: what the game master typed, completed from the stack's sample ship.

use indexmap::IndexSet;

use super::merge::{expect_like, plain};
use super::{Content, Fields, Node, Property};
use crate::names::key::{CREW, NAME};
use crate::{Result, error, text};

#[derive(Clone, Debug)]
pub struct Sheet {
    pub node: Node,
    /// What came from the sample ship: a record with the shape of `ship.ron`, whose crew hold
    /// only their names and borrowed fields.
    pub borrowed: Node,
    /// Whether the whole crew is borrowed.
    pub has_sample_crew: bool,
}

impl Sheet {
    /// `person` holds the value of each crew field for those who do not give it.
    pub(super) fn new(typed: Option<&Node>, sample: &Node, person: &Node) -> Result<Self> {
        let mut node = plain(typed.unwrap_or(sample).clone())?;
        let mut borrowed = complete(&mut node, sample, "the ship")?;
        if Self::crew_of(sample).is_empty() {
            // To be lent nobody is not worth a mention.
            borrowed.shift_remove(CREW);
        }
        let has_sample_crew = borrowed.contains_key(CREW);
        if let Some(Content::List(crew)) = node.get_mut(CREW).map(|crew| &mut crew.content) {
            let lent = complete_crew(crew, Self::crew_of(sample), person)?;
            if !lent.is_empty() {
                borrowed.insert(CREW.to_owned(), Property::of(sample.with(Content::List(lent))));
            }
        }
        Ok(Self { node, borrowed: sample.with(Content::Record(borrowed)), has_sample_crew })
    }

    pub fn name(&self) -> Option<&str> {
        self.node.get(NAME).and_then(Node::as_text)
    }

    pub fn crew_of(ship: &Node) -> &[Node] {
        ship.get(CREW).map_or(&[], Node::items)
    }

    pub fn crew(&self) -> &[Node] {
        Self::crew_of(&self.node)
    }

    pub(super) fn crew_mut(&mut self) -> &mut [Node] {
        match self.node.get_mut(CREW).map(|crew| &mut crew.content) {
            Some(Content::List(crew)) => crew,
            _ => &mut [],
        }
    }

    pub fn crew_names(&self) -> Vec<String> {
        self.crew().iter().filter_map(|person| person.get(NAME)?.as_text()).map(str::to_owned).collect()
    }

    /// The names of the borrowed fields. Those of a crew that is the campaign's own are `crew.FIELD`.
    pub fn borrowed_names(&self) -> Vec<String> {
        let mut names = IndexSet::new();
        for key in self.borrowed.keys() {
            if key != CREW || self.has_sample_crew {
                names.insert(key.to_owned());
                continue;
            }
            for field in Self::crew_of(&self.borrowed).iter().flat_map(Node::keys).filter(|&field| field != NAME) {
                names.insert(format!("{CREW}.{field}"));
            }
        }
        names.into_iter().collect()
    }
}

/// Checks `node` against `model`, fills in what it lacks, and returns what was filled in.
fn complete(node: &mut Node, model: &Node, whose: &str) -> Result<Fields> {
    let mut fields = Fields::new();
    for (typed_key, property) in node.expect_record()? {
        let mut key = typed_key.as_str();
        if let Some((known_key, known)) = model.position(key).and_then(|at| model.properties().nth(at)) {
            expect_like(&known.value, &property.value, &format!("`{key}`"))?;
            key = known_key;
        } else if let Some(meant) = text::near_miss(key, model.keys()) {
            return Err(error!("{whose} has no field `{key}`").suggest(key, [meant]).at(&property.key));
        }
        if fields.insert(key.to_owned(), property.clone()).is_some() {
            return Err(error!("the key `{key}` is given twice").hint("keep one of them").at(&property.key));
        }
    }
    let mut lacking = Fields::new();
    for (key, property) in model.properties().filter(|(key, _)| !fields.contains_key(*key)) {
        lacking.insert(key.to_owned(), property.clone());
    }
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
        let name = name_of(member, &mut names)?;
        let defaulted = complete(member, person, "a member of the crew")?;
        let mut lent = Fields::new();
        for (key, property) in samples.get(index).into_iter().flat_map(Node::properties) {
            if defaulted.contains_key(key) && !given.iter().any(|given| given == key) {
                lent.insert(key.to_owned(), property.clone());
            }
        }
        if !lent.is_empty()
            && let Some(fields) = member.fields_mut()
        {
            fields.extend(lent.clone());
            lent.shift_insert(0, NAME.to_owned(), Property::of(name.clone()));
            borrowed.push(name.with(Content::Record(lent)));
        }
    }
    Ok(borrowed)
}

/// Adds it to the names that are `taken`.
fn name_of(member: &Node, taken: &mut Vec<String>) -> Result<Node> {
    member.expect_record()?;
    let Some(name) = member.get(NAME) else {
        return Err(error!("this member of the crew has no name").hint("add name: \"…\"").at(&member.span));
    };
    let folded = text::fold(name.text()?);
    if taken.contains(&folded) {
        let error = error!("two of the crew are called {}", name.span.text());
        return Err(error.hint("give each a name of their own").at(&name.span));
    }
    taken.push(folded);
    Ok(name.clone())
}

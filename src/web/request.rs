//! A request that has been let in: its fields, and the orders that they describe.

use crate::campaign::{Assignment, Audience, Order, RouteOrder};
use crate::{Result, typed_line};

/// Keeps a procedure's inputs apart from a form's own fields.
const INPUT_PREFIX: &str = "in.";

/// The name of the field that holds an input of a procedure.
pub(super) fn field_for_input(input: &str) -> String {
    format!("{INPUT_PREFIX}{input}")
}

pub(super) struct Request {
    pub path: String,
    pub is_post: bool,
    pub token: String,
    pub audience: Audience,
    /// From the query and the form.
    pub fields: Vec<(String, String)>,
}

impl Request {
    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.fields.iter().filter(move |(own, _)| own == name).map(|(_, value)| value.trim())
    }

    /// Empty, if it is not there.
    pub fn field<'a>(&'a self, name: &'a str) -> &'a str {
        self.all(name).next().unwrap_or_default()
    }

    /// Nothing, if it is not there or was left empty.
    pub fn given<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        let value = self.field(name);
        if value.is_empty() { None } else { Some(value) }
    }

    /// A field that holds several things with commas between them.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.field(name).split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
    }

    /// A field that is typed as on the command line.
    pub fn words(&self, name: &str) -> Result<Vec<String>> {
        typed_line::words(self.field(name))
    }

    /// The order that a procedure's form describes.
    pub fn order(&self) -> Result<Order> {
        let mut order = Order::bare(self.field("procedure"));
        order.assignments = self.inputs();
        order.assignments.extend(Assignment::parse_all(&self.words("more")?)?);
        order.secret_rolls = self.list("secret_rolls").iter().map(Into::into).collect();
        order.with_rulings(&[self.field("modifiers")], &[self.field("rows")])
    }

    /// Those left empty are left out, so that they take their defaults.
    fn inputs(&self) -> Vec<Assignment> {
        let mut inputs = Vec::new();
        for (field, value) in &self.fields {
            let value = value.trim();
            if let Some(name) = field.strip_prefix(INPUT_PREFIX)
                && !value.is_empty()
            {
                inputs.push(Assignment::new(name, value));
            }
        }
        inputs
    }

    /// The route that the map's form describes.
    pub fn route_order(&self) -> Result<RouteOrder> {
        let mut order = RouteOrder::new(self.field("to"));
        for option in ["by", "zones", "via", "avoid", "empty"] {
            if let Some(value) = self.given(option) {
                order.set(Assignment::new(option, value))?;
            }
        }
        Ok(order)
    }

    /// An address on this server, with the token.
    pub fn link(&self, path: &str, fields: &[(&str, &str)]) -> String {
        let query = form_urlencoded::Serializer::new(String::new())
            .append_pair("token", &self.token)
            .extend_pairs(fields)
            .finish();
        format!("{path}?{query}")
    }

    /// Another address with this request's fields.
    pub fn link_with_fields(&self, path: &str) -> String {
        let fields: Vec<_> = self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        self.link(path, &fields)
    }
}

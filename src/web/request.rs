//! A request that has been let in, and what is sent back.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::Markup;

use crate::campaign::{Assignment, Audience, Order};
use crate::{Result, error};

/// Inputs of a procedure are fields with this before their names.
pub(super) const INPUT: &str = "in.";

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

    pub fn given<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        Some(self.field(name)).filter(|value| !value.is_empty())
    }

    /// A field that holds several things with commas between them.
    pub fn list(&self, name: &str) -> Vec<String> {
        self.field(name).split(',').map(str::trim).filter(|item| !item.is_empty()).map(str::to_owned).collect()
    }

    /// A field that is typed as on the command line.
    pub fn words(&self, name: &str) -> Result<Vec<String>> {
        shlex::split(self.field(name))
            .ok_or_else(|| error!("a quote is not closed").hint("put double quotes round a value with spaces"))
    }

    /// The order that a procedure's form describes.
    pub fn order(&self) -> Result<Order> {
        let inputs = self.fields.iter().filter(|(_, value)| !value.trim().is_empty());
        let inputs = inputs.filter_map(|(name, value)| {
            Some(Assignment { name: name.strip_prefix(INPUT)?.to_owned(), value: value.trim().to_owned() })
        });
        let mut order = Order::new(self.field("procedure"), &self.words("more")?)?;
        order.assignments.splice(0..0, inputs);
        order.secret_rolls = self.list("secret_rolls").iter().map(Into::into).collect();
        order
            .with_rulings(&Assignment::parse_all(&self.list("modifiers"))?, &Assignment::parse_all(&self.list("rows"))?)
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
        self.link(path, &self.fields.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect::<Vec<_>>())
    }
}

pub(super) struct Reply {
    pub status: StatusCode,
    pub kind: &'static str,
    pub body: String,
}

impl Reply {
    pub fn plain(status: StatusCode, text: &str) -> Self {
        Self { status, kind: "text/plain; charset=utf-8", body: text.to_owned() }
    }

    pub fn html(status: StatusCode, markup: Markup) -> Self {
        Self { status, kind: "text/html; charset=utf-8", body: markup.into_string() }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let download = (self.kind.starts_with("text/csv"))
            .then_some([(header::CONTENT_DISPOSITION, "attachment; filename=\"ledger.csv\"")]);
        (self.status, [(header::CONTENT_TYPE, self.kind)], download, self.body).into_response()
    }
}

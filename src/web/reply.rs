//! What is sent back.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use maud::Markup;

pub(super) struct Reply {
    status: StatusCode,
    content_type: &'static str,
    body: String,
    /// The name to save it under, if the browser is not to show it.
    download_as: Option<&'static str>,
}

impl Reply {
    fn new(status: StatusCode, content_type: &'static str, body: String) -> Self {
        Self { status, content_type, body, download_as: None }
    }

    pub fn plain(status: StatusCode, text: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", text.to_owned())
    }

    pub fn html(status: StatusCode, markup: Markup) -> Self {
        Self::new(status, "text/html; charset=utf-8", markup.into_string())
    }

    pub fn file(content_type: &'static str, text: &str) -> Self {
        Self::new(StatusCode::OK, content_type, text.to_owned())
    }

    pub fn download(name: &'static str, content_type: &'static str, text: &str) -> Self {
        Self { download_as: Some(name), ..Self::file(content_type, text) }
    }
}

impl IntoResponse for Reply {
    fn into_response(self) -> Response {
        let content_type = (header::CONTENT_TYPE, self.content_type.to_owned());
        match self.download_as {
            None => (self.status, [content_type], self.body).into_response(),
            Some(name) => {
                let attachment = (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""));
                (self.status, [content_type, attachment], self.body).into_response()
            }
        }
    }
}

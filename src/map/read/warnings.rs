//! The faults in one sector file. None of them stops the rest from being read.

use std::fmt;

/// One bad file should not bury the screen. What is not listed is still counted.
const MOST_LISTED: usize = 1_000;

pub(super) struct FileWarnings<'a> {
    path: &'a str,
    listed: Vec<String>,
    unlisted: usize,
}

impl<'a> FileWarnings<'a> {
    pub fn new(path: &'a str) -> Self {
        Self { path, listed: Vec::new(), unlisted: 0 }
    }

    pub fn add(&mut self, line: usize, message: fmt::Arguments) {
        if self.listed.len() < MOST_LISTED {
            self.listed.push(format!("{}:{line}: {message}", self.path));
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_list(self) -> Vec<String> {
        let mut list = self.listed;
        if self.unlisted > 0 {
            list.push(format!("{}: {} more lines have faults like these", self.path, self.unlisted));
        }
        list
    }
}

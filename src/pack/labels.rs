//! Which labels the rules' rolls can bear. Any text in the rules may be one, and nothing else can. The likely ones are
//! found by following each label back from the call that rolls, through variables, helpers and tables.

use std::collections::BTreeSet;
use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use super::scripts::{Script, ScriptId};
use super::sheet::Sheet;
use super::stack::Layer;
use super::tables::Tables;
use super::{Node, Role};
use crate::error::{Source, Span};
use crate::lua::{LABELLED, Origin, Slot};
use crate::names::{label, table};
use crate::{Result, text};

/// With fewer, such as the `s` of a plural, a piece of text would fit nearly any label.
const FEWEST_LETTERS: usize = 3;

/// Whether `wanted` picks out a roll. `save` picks out `save: Ada` too, and `save: Ada` only hers.
pub fn has_label(label: &str, wanted: &str) -> bool {
    let is_wanted = |label: &str| label.len() == wanted.len() && text::same_name(label, wanted);
    is_wanted(label) || is_wanted(stem(label))
}

/// `save` for `save: Ada`.
fn stem(label: &str) -> &str {
    label.split_once(':').map_or(label, |(stem, _)| stem)
}

#[derive(Debug, Default)]
pub(super) struct Labels {
    pub possible: LabelSet,
    /// The trail can be lost without a sign, as in a callback, so this is grounds for a warning and no more.
    pub likely: LabelSet,
    written: Vec<WrittenLabel>,
}

/// A line that gives some roll its label.
#[derive(Debug)]
struct WrittenLabel {
    /// The one label, or those that its pieces could make.
    labels: LabelSet,
    source: Arc<Source>,
    line: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct LabelSet {
    whole: BTreeSet<String>,
    /// For labels that a script puts together: the pieces that are written out, folded.
    in_pieces: Vec<Vec<String>>,
    /// Whether a file is broken, so that nothing can be ruled out. Its own error will be the better one.
    is_anything: bool,
}

impl Labels {
    /// A quick look that settles most labels.
    pub fn is_written_out(scripts: &[Script], label: &str) -> bool {
        let is_it = |known: &String| text::same_name(stem(known), stem(label));
        let mut played = scripts.iter().rev().filter(|script| script.role != Role::Test);
        played.any(|script| script.code.basics().is_ok_and(|basics| basics.labels.iter().any(is_it)))
    }

    pub fn find(scripts: &[Script], layers: &[Arc<Layer>], data: &Tables, sheet: &Sheet) -> Self {
        let Ok(texts) = Texts::gather(scripts, layers, data, sheet) else {
            let anything = LabelSet { is_anything: true, ..LabelSet::default() };
            return Self { possible: anything.clone(), likely: anything, written: Vec::new() };
        };
        let possible = texts.possible_labels(scripts);
        let mut written = unlabelled_rolls(scripts);
        let likely = texts.likely_labels(scripts, layers, &mut written).unwrap_or_else(|| possible.clone());
        written.sort_by(|a, b| (&a.source.path, a.line).cmp(&(&b.source.path, b.line)));
        Self { likely, possible, written }
    }

    pub fn lines_with(&self, label: &str) -> Vec<Span> {
        let mut lines: Vec<&WrittenLabel> = self.written.iter().filter(|line| line.labels.allows(label)).collect();
        lines.dedup_by_key(|written| (Arc::as_ptr(&written.source), written.line));
        lines.into_iter().map(|written| written.source.line(written.line)).collect()
    }

    pub fn written_in(&self, source: &Arc<Source>) -> Vec<&str> {
        let own = self.written.iter().filter(|written| Arc::ptr_eq(&written.source, source));
        let labels: IndexSet<&str> = own.flat_map(|written| written.labels.whole()).collect();
        labels.into_iter().collect()
    }
}

impl WrittenLabel {
    fn whole(label: &str, source: &Arc<Source>, line: usize) -> Self {
        let mut labels = LabelSet::default();
        labels.add_whole(label);
        Self { labels, source: source.clone(), line }
    }
}

/// Those in procedures' own files, where it is plain what they go by.
fn unlabelled_rolls(scripts: &[Script]) -> Vec<WrittenLabel> {
    let mut written = Vec::new();
    for script in scripts.iter().filter(|script| script.role == Role::Procedure) {
        for &line in script.code.flows().map_or(&[][..], |flows| &flows.unlabelled_rolls) {
            written.push(WrittenLabel::whole(&script.name, &script.source, line));
        }
    }
    written
}

impl LabelSet {
    /// A roll with no label goes by its procedure's name.
    fn of_unlabelled_rolls<'a>(scripts: impl IntoIterator<Item = &'a Script>) -> Self {
        let mut labels = Self::default();
        for script in scripts.into_iter().filter(|script| script.role == Role::Procedure) {
            labels.add_whole(&script.name);
        }
        labels.add_whole(label::TIME);
        labels
    }

    pub fn whole(&self) -> impl Iterator<Item = &str> {
        self.whole.iter().map(String::as_str)
    }

    pub fn allows(&self, label: &str) -> bool {
        let folded = fold_piece(stem(label));
        let is_known = |wanted: &str| self.whole().any(|known| text::same_name(known, wanted));
        self.is_anything
            || is_known(stem(label))
            || stem(label).split(' ').all(is_known)
            || self.in_pieces.iter().any(|pieces| pieces.iter().all(|piece| folded.contains(piece)))
    }

    fn add_whole(&mut self, label: &str) {
        self.whole.insert(stem(label).to_owned());
    }

    /// Returns false if the pieces say nothing of the label.
    fn add_pieces(&mut self, pieces: &[String]) -> bool {
        if let Some((written_out, _)) = pieces.first().and_then(|first| first.split_once(':')) {
            self.add_whole(written_out);
            return true;
        }
        let mut before_colon = Vec::new();
        for piece in pieces {
            before_colon.push(fold_piece(stem(piece)));
            if piece.contains(':') {
                break;
            }
        }
        let says_something =
            before_colon.iter().any(|piece| piece.matches(char::is_alphabetic).count() >= FEWEST_LETTERS);
        if says_something {
            self.in_pieces.push(before_colon);
        }
        says_something
    }
}

/// As [`text::fold`], but a space at either end is kept.
fn fold_piece(piece: &str) -> String {
    piece.to_lowercase().replace([' ', '-'], "_")
}

/// A slot, with its script if it is a variable.
type Holder = (Slot, Option<ScriptId>);

fn holder(slot: &Slot, script: ScriptId) -> Holder {
    (slot.clone(), matches!(slot, Slot::Variable(_)).then_some(script))
}

/// All the text in the rules, and how it moves.
#[derive(Default)]
struct Texts<'a> {
    origins: FxHashMap<Holder, Vec<(&'a Origin, ScriptId, usize)>>,
    /// The other names that a function may be called by, as in `local roll = dice.roll`.
    aliases: FxHashMap<&'a str, Vec<&'a str>>,
    /// Text in the tables, by its key.
    in_tables: FxHashMap<&'a str, Vec<(&'a str, &'a Span)>>,
    everything: Vec<&'a str>,
}

impl<'a> Texts<'a> {
    fn gather(scripts: &'a [Script], layers: &'a [Arc<Layer>], data: &'a Tables, sheet: &'a Sheet) -> Result<Self> {
        let mut texts = Self::default();
        for (id, script) in scripts.iter().enumerate().filter(|(_, script)| script.role != Role::Test) {
            let flows = script.code.flows()?;
            texts.everything.extend(flows.words.iter().map(String::as_str));
            for (slot, origin, line) in &flows.all {
                texts.origins.entry(holder(slot, id)).or_default().push((origin, id, *line));
                if let (Slot::Variable(alias) | Slot::Field(alias), Origin::Slot(original)) = (slot, origin)
                    && let Slot::Variable(original) | Slot::Field(original) = original
                {
                    texts.aliases.entry(original).or_default().push(alias);
                }
            }
        }
        for (_, node) in
            data.all()?.into_iter().filter(|(name, _)| ![table::MODIFIERS, table::EXTRA_ROLLS].contains(name))
        {
            texts.add_table(node);
        }
        for layer in layers {
            texts.add_table(&layer.manifest.node);
        }
        texts.add_table(&sheet.node);
        Ok(texts)
    }

    fn add_table(&mut self, node: &'a Node) {
        self.everything.extend(node.as_text());
        for (key, property) in node.properties() {
            self.everything.push(key);
            if let Some(text) = property.value.as_text() {
                self.in_tables.entry(key).or_default().push((text, &property.value.span));
            }
            self.add_table(&property.value);
        }
        for item in node.items() {
            self.add_table(item);
        }
    }

    fn possible_labels(&self, scripts: &[Script]) -> LabelSet {
        let mut labels = LabelSet::of_unlabelled_rolls(scripts);
        for text in &self.everything {
            labels.add_whole(text);
        }
        for (origin, ..) in self.origins.values().flatten() {
            if let Origin::Pieces(pieces) = origin {
                labels.add_pieces(pieces);
            }
        }
        labels
    }

    /// Nothing, if a trail is seen to be lost.
    fn likely_labels(
        &self,
        scripts: &[Script],
        layers: &[Arc<Layer>],
        written: &mut Vec<WrittenLabel>,
    ) -> Option<LabelSet> {
        // The built-in scripts label every roll, as a test shows. Any other helper may roll for any procedure.
        let is_own = |script: &Script| !layers[script.layer].pack.built_in;
        let may_roll = |script: &Script| {
            script.code.mentions().is_ok_and(|mentions| mentions.all.iter().any(|mention| mention.variable == "dice"))
        };
        let has_own_helper =
            scripts.iter().any(|script| script.role == Role::Lib && is_own(script) && may_roll(script));
        let mut labels =
            LabelSet::of_unlabelled_rolls(scripts.iter().filter(|script| has_own_helper || is_own(script)));
        let mut waiting = Vec::from(LABELLED.map(|(function, at)| (Slot::Argument(function.to_owned(), at), None)));
        let mut seen: FxHashSet<Holder> = waiting.iter().cloned().collect();
        let mut is_followed = true;
        while let Some(next) = waiting.pop() {
            let mut further = Vec::new();
            is_followed &= self.follow(&next, scripts, written, &mut further);
            waiting.extend(further.into_iter().filter(|holder| seen.insert(holder.clone())));
        }
        for WrittenLabel { labels: LabelSet { whole, in_pieces, .. }, .. } in written {
            labels.whole.extend(whole.iter().cloned());
            labels.in_pieces.extend_from_slice(in_pieces);
        }
        is_followed.then_some(labels)
    }

    /// Goes one step back. Returns false if the trail is lost, so that any text might be a label.
    fn follow(
        &self,
        holder_of_label: &Holder,
        scripts: &[Script],
        written: &mut Vec<WrittenLabel>,
        further: &mut Vec<Holder>,
    ) -> bool {
        let origins = self.origins.get(holder_of_label).map_or(&[][..], Vec::as_slice);
        let mut is_followed = !origins.is_empty();
        match &holder_of_label.0 {
            Slot::Field(key) => {
                for (text, span) in self.in_tables.get(key.as_str()).into_iter().flatten() {
                    written.push(WrittenLabel::whole(text, &span.source, span.line_number()));
                    is_followed = true;
                }
            }
            Slot::Argument(function, at) => {
                for alias in self.aliases.get(function.as_str()).into_iter().flatten() {
                    further.push((Slot::Argument((*alias).to_owned(), *at), None));
                }
                // An argument may never be given.
                is_followed = true;
            }
            Slot::Variable(_) | Slot::Returned(_) => {}
        }
        for &(origin, script, line) in origins {
            let source = &scripts[script].source;
            match origin {
                Origin::Text(text) => written.push(WrittenLabel::whole(text, source, line)),
                Origin::Pieces(pieces) => {
                    let mut labels = LabelSet::default();
                    is_followed &= labels.add_pieces(pieces);
                    written.push(WrittenLabel { labels, source: source.clone(), line });
                }
                Origin::Slot(slot) => further.push(holder(slot, script)),
                Origin::Unknown => is_followed = false,
            }
        }
        is_followed
    }
}

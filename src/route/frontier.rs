//! The partial routes of a search. A place keeps each that no other beats on both cost and fuel.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::tank::{Tank, Tanks};
use super::tariff::Cost;
use crate::map::{Grid, Hex};

/// Room that is not used costs nothing, and saves copying as a search grows.
const USUAL_VISITS: usize = 1 << 15;

/// The ship ready to leave some place, and what it took to get it there.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub at: Hex,
    /// Which of the start, the waypoints and the end it was making for.
    pub bound_for: u16,
    pub cost: Cost,
    pub tank: Tank,
    /// Which of the world's offers of fuel it took.
    pub offer: Option<u16>,
    pub after: Option<VisitId>,
}

impl Visit {
    fn beats(&self, other: &Self, tanks: &Tanks) -> bool {
        self.cost <= other.cost && tanks.is_as_good(self.tank, other.tank)
    }
}

#[derive(Clone, Copy)]
pub(super) struct VisitId(NonZeroU32);

impl VisitId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone, Copy)]
struct Place {
    /// No visit that costs this much is worth a look, whatever is in its tanks.
    too_dear: Cost,
    latest: Option<VisitId>,
}

struct Kept {
    visit: Visit,
    /// The next of the unbeaten visits to the same place, bound for the same stop.
    rival: Option<VisitId>,
    /// The next of those that are waiting with the same promise.
    behind: Option<VisitId>,
    is_beaten: bool,
}

pub(super) struct Frontier {
    /// How many times a visit has been held against a rival.
    pub comparisons: usize,
    tanks: Tanks,
    kept: Vec<Kept>,
    /// By the stop that the ship is bound for.
    places: Vec<Grid<Place>>,
    /// The latest visit with each promise. The bits of a positive float are in the same order as its value.
    waiting: BTreeMap<u64, VisitId>,
}

impl Frontier {
    pub fn new(stops: usize, tanks: Tanks) -> Self {
        Self {
            comparisons: 0,
            tanks,
            kept: Vec::with_capacity(USUAL_VISITS),
            places: vec![Grid::default(); stops],
            waiting: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// Nothing, if it is plain at a glance that the visit is of no use, as most are.
    #[inline]
    pub fn rivals_of(&mut self, visit: &Visit, may_stop_at: impl Fn(Hex) -> bool) -> Option<Rivals<'_>> {
        let Self { comparisons, tanks, kept, places, waiting } = self;
        let unvisited = |hex| Place { too_dear: if may_stop_at(hex) { Cost::INFINITY } else { 0.0 }, latest: None };
        let place = places[usize::from(visit.bound_for)].entry(visit.at, unvisited);
        (visit.cost < place.too_dear).then_some(Rivals { place, comparisons, tanks, kept, waiting })
    }

    /// The most promising visit that has not been followed up, and of those the latest.
    pub fn next(&mut self) -> Option<(VisitId, Visit)> {
        loop {
            let mut first = self.waiting.first_entry()?;
            let kept = &self.kept[first.get().index()];
            let id = match kept.behind {
                Some(behind) => first.insert(behind),
                None => first.remove(),
            };
            if !kept.is_beaten {
                return Some((id, kept.visit));
            }
        }
    }

    /// Every visit from the start.
    pub fn path_to(&self, end: Visit) -> Vec<Visit> {
        let back = std::iter::successors(Some(end), |visit| Some(self.kept[visit.after?.index()].visit));
        let mut path: Vec<Visit> = back.collect();
        path.reverse();
        path
    }
}

/// The unbeaten visits to one place, bound for one stop.
pub(super) struct Rivals<'a> {
    place: &'a mut Place,
    comparisons: &'a mut usize,
    tanks: &'a Tanks,
    kept: &'a mut Vec<Kept>,
    waiting: &'a mut BTreeMap<u64, VisitId>,
}

impl Rivals<'_> {
    pub fn is_too_dear(&self, cost: Cost) -> bool {
        cost >= self.place.too_dear
    }

    pub fn outdo(&mut self, visit: &Visit) -> bool {
        let is_too_dear = self.is_too_dear(visit.cost);
        let all = std::iter::successors(self.place.latest, |id| self.kept[id.index()].rival);
        is_too_dear
            || all.inspect(|_| *self.comparisons += 1).any(|id| self.kept[id.index()].visit.beats(visit, self.tanks))
    }

    /// Keeps a visit that none outdo, in place of those that it beats. The rest of its route will cost at least `to_go`.
    pub fn join(&mut self, visit: Visit, to_go: Cost) {
        let (mut unweighed, mut unbeaten) = (self.place.latest, None);
        while let Some(id) = unweighed {
            let rival = &mut self.kept[id.index()];
            (unweighed, rival.is_beaten) = (rival.rival, visit.beats(&rival.visit, self.tanks));
            if !rival.is_beaten {
                rival.rival = unbeaten.replace(id);
            }
        }
        if self.tanks.is_ideal(visit.tank) {
            self.place.too_dear = visit.cost;
        }
        let id = VisitId(NonZeroU32::MIN.saturating_add(self.kept.len() as u32));
        self.place.latest = Some(id);
        let behind = self.waiting.insert((visit.cost + to_go).to_bits(), id);
        self.kept.push(Kept { visit, rival: unbeaten, behind, is_beaten: false });
    }
}

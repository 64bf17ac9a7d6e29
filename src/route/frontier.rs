//! The partial routes of a search. A place keeps each that no other beats on both cost and fuel.
//!
//! A search may keep millions, so they all lie in one `Vec`. The list of visits to a place, and the
//! queue of visits to follow up, are links from one to the next.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use super::fuel_system::FuelSystem;
use super::tank::Tank;
use super::tariff::Cost;
use crate::map::{Grid, Hex};

/// Room for this many is set aside at the start, which saves copying. Memory that is never touched costs nothing.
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
    /// The visit that it jumped here from.
    pub previous: Option<VisitId>,
}

impl Visit {
    fn beats(&self, other: &Self, fuel: &FuelSystem) -> bool {
        self.cost <= other.cost && fuel.is_as_good(self.tank, other.tank)
    }
}

/// Counted from 1, so that an `Option` of it takes no more room.
#[derive(Clone, Copy)]
pub(super) struct VisitId(NonZeroU32);

impl VisitId {
    fn from_index(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// The unbeaten visits to one place, bound for one stop.
#[derive(Clone, Copy)]
struct PlaceVisits {
    /// No visit that costs this much is worth a look, whatever is in its tanks.
    too_dear: Cost,
    /// The start of the list, which goes on through [`KeptVisit::next_rival`].
    latest: Option<VisitId>,
}

impl PlaceVisits {
    /// Where the ship may not stop, any cost at all is too dear.
    fn none_yet(may_stop: bool) -> Self {
        Self { too_dear: if may_stop { Cost::INFINITY } else { 0.0 }, latest: None }
    }
}

struct KeptVisit {
    visit: Visit,
    /// The next of the unbeaten visits to the same place, bound for the same stop.
    next_rival: Option<VisitId>,
    /// The next of those that are waiting with the same estimate.
    next_waiting: Option<VisitId>,
    is_beaten: bool,
}

pub(super) struct Frontier {
    /// How many times a visit has been compared with a rival.
    pub comparisons: usize,
    fuel: FuelSystem,
    kept: Vec<KeptVisit>,
    /// By the stop that the ship is bound for.
    places: Vec<Grid<PlaceVisits>>,
    /// The visits to follow up, by their estimate: the least that a whole route through them could cost.
    /// Only the latest with each estimate is here, and the rest follow it through [`KeptVisit::next_waiting`].
    /// A float cannot be a key, but the bits of a positive one sort as its value does.
    waiting: BTreeMap<u64, VisitId>,
}

impl Frontier {
    pub fn new(stops: usize, fuel: FuelSystem) -> Self {
        Self {
            comparisons: 0,
            fuel,
            kept: Vec::with_capacity(USUAL_VISITS),
            places: vec![Grid::default(); stops],
            waiting: BTreeMap::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.kept.len()
    }

    /// The visits that a new one must be compared with. Nothing, if its cost alone rules it out, as it mostly does.
    #[inline]
    pub fn rivals_of(&mut self, visit: &Visit, may_stop_at: impl Fn(Hex) -> bool) -> Option<Rivals<'_>> {
        let Self { comparisons, fuel, kept, places, waiting } = self;
        let grid = &mut places[usize::from(visit.bound_for)];
        let place = grid.entry(visit.at, |hex| PlaceVisits::none_yet(may_stop_at(hex)));
        if visit.cost < place.too_dear { Some(Rivals { place, comparisons, fuel, kept, waiting }) } else { None }
    }

    /// The unbeaten visit with the lowest estimate that has not been followed up. Of equals, the latest.
    pub fn take_most_promising(&mut self) -> Option<(VisitId, Visit)> {
        loop {
            let mut lowest = self.waiting.first_entry()?;
            let id = *lowest.get();
            let kept = &self.kept[id.index()];
            if let Some(next) = kept.next_waiting {
                lowest.insert(next);
            } else {
                lowest.remove();
            }
            if !kept.is_beaten {
                return Some((id, kept.visit));
            }
        }
    }

    /// Every visit from the start.
    pub fn path_to(&self, end: Visit) -> Vec<Visit> {
        let mut path = vec![end];
        let mut previous = end.previous;
        while let Some(id) = previous {
            let visit = self.kept[id.index()].visit;
            path.push(visit);
            previous = visit.previous;
        }
        path.reverse();
        path
    }
}

/// One place's visits, with the rest of the frontier that adding to them needs. It saves looking
/// the place up again for each way of refuelling there.
pub(super) struct Rivals<'a> {
    place: &'a mut PlaceVisits,
    comparisons: &'a mut usize,
    fuel: &'a FuelSystem,
    kept: &'a mut Vec<KeptVisit>,
    waiting: &'a mut BTreeMap<u64, VisitId>,
}

impl Rivals<'_> {
    pub fn is_too_dear(&self, cost: Cost) -> bool {
        cost >= self.place.too_dear
    }

    pub fn any_beats(&mut self, visit: &Visit) -> bool {
        if self.is_too_dear(visit.cost) {
            return true;
        }
        let mut next = self.place.latest;
        while let Some(id) = next {
            let rival = &self.kept[id.index()];
            *self.comparisons += 1;
            if rival.visit.beats(visit, self.fuel) {
                return true;
            }
            next = rival.next_rival;
        }
        false
    }

    /// Keeps a visit that no rival beats, in place of those that it beats.
    /// The rest of its route will cost at least `to_go`.
    pub fn keep(&mut self, visit: Visit, to_go: Cost) {
        let next_rival = self.unlink_those_beaten_by(&visit);
        if self.fuel.is_ideal(visit.tank) {
            self.place.too_dear = visit.cost;
        }
        let id = VisitId::from_index(self.kept.len());
        self.place.latest = Some(id);
        let estimate = visit.cost + to_go;
        let next_waiting = self.waiting.insert(estimate.to_bits(), id);
        self.kept.push(KeptVisit { visit, next_rival, next_waiting, is_beaten: false });
    }

    /// Marks the rivals that `visit` beats, links the others into a new list, and returns its start.
    #[inline]
    fn unlink_those_beaten_by(&mut self, visit: &Visit) -> Option<VisitId> {
        let mut unbeaten = None;
        let mut next = self.place.latest;
        while let Some(id) = next {
            let rival = &mut self.kept[id.index()];
            next = rival.next_rival;
            rival.is_beaten = visit.beats(&rival.visit, self.fuel);
            if !rival.is_beaten {
                rival.next_rival = unbeaten;
                unbeaten = Some(id);
            }
        }
        unbeaten
    }
}

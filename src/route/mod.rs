//! Routes across the map. The pack in force says how far the ship goes, where there is fuel and
//! what a leg costs, so a house rule changes the best route.

mod advice;
mod ask;
mod attempts;
mod flight;
mod frontier;
mod fuel_system;
mod plan;
mod pricing;
mod search;
mod ship;
mod tank;
mod tariff;
mod walk;

pub use flight::fly;
pub use plan::{Leg, Route, Timings, plan, with_fuel};
pub use pricing::FuelOffer;
pub use ship::Ship;

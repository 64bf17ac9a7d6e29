//! The tests that use jumptape from outside, as one program so that it is linked once.

mod agreement;
mod best_routes;
mod books;
mod browser;
mod dice;
mod durability;
mod exactness;
mod exports;
mod formats;
mod generated;
mod maps;
mod mistakes;
mod odds;
mod packs;
mod reload;
mod routes;
mod sandbox;
mod screen;
mod secrets;
mod served;
mod structure;
mod support;
mod transcripts;
mod typing;

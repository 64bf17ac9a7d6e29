//! The arguments of `map` and `route`.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct MapArgs {
    /// Sector files, or `sample` [default: the campaign's]; then a place, as for --near
    #[arg(value_name = "FILE or PLACE")]
    pub words: Vec<PathBuf>,
    /// List the worlds in range of a place [default: the ship]
    #[arg(long, value_name = "PLACE")]
    pub near: Option<String>,
    /// The range for that list [default: the ship's]
    #[arg(long, value_name = "PARSECS", value_parser = clap::value_parser!(i32).range(0..=1000))]
    pub range: Option<i32>,
    /// The parsecs between two places or hexes
    #[arg(long, num_args = 2, value_names = ["FROM", "TO"], action = clap::ArgAction::Set)]
    pub distance: Vec<String>,
    /// List every world
    #[arg(long)]
    pub worlds: bool,
    /// Draw the map in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

#[derive(Args)]
#[command(override_usage = "jumptape route [FROM] TO [NAME=VALUE]... [OPTIONS]")]
pub struct RouteArgs {
    /// The ends; then by=jumps|time|money|risk, via=A,B, avoid=A,B, zones=green|amber|any,
    /// empty=true, refuel=ignore, figures such as ship.jump=2, and inputs of `jump`
    #[arg(required = true, value_name = "PLACE")]
    pub words: Vec<String>,
    /// Fly it, stopping when something goes wrong
    #[arg(long)]
    pub fly: bool,
    /// Roll the same dice every time
    #[arg(long, value_name = "N", requires = "fly")]
    pub seed: Option<u64>,
    /// Show the flight, and save nothing
    #[arg(long, requires = "fly")]
    pub dry_run: bool,
    /// Keep the flight from the players until it is revealed
    #[arg(long, requires = "fly")]
    pub secret: bool,
    /// Say how long the map, the rules and the search each took
    #[arg(long, conflicts_with = "fly")]
    pub timings: bool,
    /// Also draw the route in this file
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
}

//! `serve`.

use crate::Result;
use crate::cli::args::ServeArgs;
use crate::cli::context::Context;
use crate::cli::page::{BOLD, DIM, PLAIN};
use crate::web::Server;

pub fn serve(args: &ServeArgs, context: &Context) -> Result<()> {
    let server = Server::bind(context.selection(&[])?, &args.host, args.port)?;
    let addresses = &server.addresses;
    context.answer(addresses, |page| {
        page.line(BOLD, &addresses.game_master);
        for address in &addresses.players {
            page.line(PLAIN, format_args!("Players' view: {address}"));
        }
        page.line(DIM, "Keep the first address to yourself. Ctrl-C stops the server.");
    })?;
    if context.can_ask() && !args.no_open {
        // The address is printed, so a machine with no browser has lost nothing.
        _ = open::that_detached(&addresses.game_master);
    }
    server.run()
}

local bodies = require("lib.bodies")

---@type Procedure
return {
  about = "Put the ship on the system map, when a campaign first uses these rules.",
  step = true,
  run = function()
    state.last_body = bodies.here()
    if not bodies.is_the_place() then
      log.note(
        "%s is not on the system map, and is kept for other rules. Trips start from %s, unless you `move` the ship.",
        map.name(state.place),
        state.last_body
      )
    end
  end,
}

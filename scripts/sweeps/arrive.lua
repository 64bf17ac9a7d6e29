local bodies = require("lib.bodies")
local round = require("lib.round")

---@type Procedure
return {
  about = "End the trip, once every set is spent.",
  inputs = {
    { name = "at", choices = bodies.NAMES, about = "Where; the trip's destination, if not given.", optional = true },
  },
  run = function(input)
    round.expect_trip()
    local to_do = round.to_do()
    if to_do then
      run.refuse("the trip cannot end while sets are unspent", to_do)
    end
    local at = input.at or state.passage.to
    if at then
      bodies.go_to(at)
    end
    log.say("The ship reaches %s after %s.", at or "the end of its trip", bodies.length(state.passage.sweeps))
    if not at then
      log.note("The next trip is measured from %s, unless you `move` the ship.", bodies.here())
    end
    log.note("The settlements have not stood still in that time: say what has changed.")
    if round.unresolved() > 0 then
      log.note("Unresolved scrap stands at %d, and stays until you `resolve` it.", round.unresolved())
    end
    state.passage, state.unspent = nil, nil
    return { at = at, unresolved = round.unresolved() }
  end,
}

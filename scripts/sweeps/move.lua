local bodies = require("lib.bodies")

---@type Procedure
return {
  about = "Put the ship at a body, with no trip. Any trip under way is dropped, with its sets.",
  inputs = { { name = "to", type = "choice", choices = bodies.NAMES } },
  run = function(input)
    bodies.go_to(input.to)
    log.say("The ship is at %s%s.", input.to, state.passage and ", and the trip is dropped" or "")
    state.passage, state.unspent, state.passed_scrap = nil, nil, nil
  end,
}

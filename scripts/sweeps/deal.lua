local round = require("lib.round")

---@type Procedure
return {
  about = "Each Ghost rolls their sets for the trip.",
  step = true,
  inputs = { { name = "sweeps", type = "integer", min = 1, default = data.travel.usual_sweeps } },
  run = function(input)
    -- An aside cannot refuse, and `jump` runs this as one.
    if not state.passage then
      log.warn("No trip is under way, so nothing was rolled. `jump to=BODY` starts one.")
      return
    end
    state.unspent = {}
    for _, ghost in ipairs(ship.crew) do
      local rolled =
        run.step("sets", { sweeps = input.sweeps, acuity = ghost.acuity, focus = ghost.focus, name = ghost.name })
      local hand = { sets = rolled.sizes, scrap = rolled.scrap, memories = 0 }
      state.unspent[ghost.name] = hand
      log.say("%s has %s.", ghost.name, round.describe(hand))
    end
    if #ship.crew == 0 then
      log.warn("Nobody is aboard to roll sets. The Ghosts are the `crew` in ship.ron.")
    end
    round.prompt()
  end,
}

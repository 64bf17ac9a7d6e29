local hyperfuel = require("lib.hyperfuel")
local underway = require("lib.underway")
local waypoints = require("lib.waypoints")
local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Leave hyperspace early, with the distance and fuel in proportion to the time spent.",
  inputs = {
    { name = "day", type = "number", min = 0, about = "Play on until this many days aboard first.", optional = true },
  },
  run = function(input)
    local transit = whereabouts.transit()
      or run.refuse("the ship is not in hyperspace", "stop a jump part way with stop=encounter or stop_day=3")
    local day = input.day or transit.day
    if day >= transit.days then
      run.refuse("the jump is over by day " .. transit.days, "`resume` brings the ship out")
    elseif day ~= transit.day then
      underway.play(transit, "arrival", day)
    end
    local covered = hyperfuel.round(transit.hexes * day / transit.days)
    local left = hyperfuel.round(transit.hexes + transit.beyond - covered)
    if left <= 0 then
      run.refuse("the jump is all but over", "`resume` brings the ship out")
    end
    underway.finish(covered)
    if covered > 0 then
      waypoints.stop_short(transit.to, left, false)
    else
      state.approach = data.courses.departure
      log.say("The ship is back where it entered.")
    end
    return { covered = covered, left = left, fuel_used = underway.burnt(transit, day) }
  end,
}

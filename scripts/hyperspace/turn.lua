local course = require("lib.course")
local whereabouts = require("lib.whereabouts")

-- `forecast` repeats this. Resting and jumping take turns, since both turn on everyone's fatigue.
---@type Procedure
return {
  about = "A carrier's next step: rest and load in port, or else refuel, make a trip and deliver.",
  inputs = {
    { name = "port_days", type = "number", min = 1, default = data.carrier.port_days },
    { name = "kilos", type = "number", min = 0, about = "Cargo for each trip.", default = data.carrier.kilos },
  },
  run = function(input)
    if whereabouts.transit() then
      run.step("resume")
    elseif state.stay < time.seconds(input.port_days, "days") then
      run.step("wait", { days = input.port_days })
    elseif map.loaded() and #map.near(state.place, ship.jump) == 0 then
      return { stranded = true }
    else
      run.step("refuel")
      if not state.consignments.cargo then
        run.step("load", { kilos = input.kilos })
      end
      if run.step("trip", { to = course.any_within(ship.jump) }).arrived then
        run.step("deliver")
      else
        time.pass(1, "days", "waiting to try again")
      end
    end
  end,
}

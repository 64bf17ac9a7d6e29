local passage = require("lib.passage")
local plan = require("lib.plan")
local zones = require("lib.zones")

---@type Procedure
return {
  about = "Fly to another zone of this system.",
  inputs = {
    { name = "zone", choices = data.zones.order, about = "Where to." },
    { name = "hours", type = "number", min = 0, about = "How long it takes; the rules do not say.", default = 0 },
  },
  run = function(input)
    passage.expect_under_way()
    local from, to = zones.index(zones.current()), zones.index(input.zone)
    if from == to then
      run.refuse("the ship is already in the " .. input.zone .. " zone", "give another with zone=")
    end
    plan.lose_calculation("the ship has changed zone")
    local way = to > from and 1 or -1
    for index = from + way, to, way do
      zones.warn_of_radiation(data.zones.order[index])
    end
    if input.hours > 0 then
      time.pass(input.hours, "hours", "flight")
    end
    state.zone = input.zone
    log.say("The ship is in the %s zone.", input.zone)
  end,
}

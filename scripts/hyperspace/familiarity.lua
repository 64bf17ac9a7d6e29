local minds = require("lib.minds")
local people = require("lib.people")

---@type Procedure
return {
  about = "Record how well a Navigator knows a system.",
  inputs = { { name = "with", type = "place" }, { name = "is", choices = minds.FAMILIARITIES }, minds.navigator },
  run = function(input)
    local navigator = people.named(input.navigator)
    minds.open(navigator.name).known[input.with] = input.is
    local now = minds.familiarity(navigator, input.with)
    log.say("%s knows %s: %s, d%d.", navigator.name, map.name(input.with), now, data.astrogation.die[now])
  end,
}

local minds = require("lib.minds")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "Give a Navigator a patron's taint.",
  step = true,
  inputs = { minds.navigator_aboard },
  run = function(input)
    local name = input.navigator
    strain.scar(name, dice.on(data.fumbles.taint, "taint"))
    log.note("If %s's patron has a table of taints, use that instead.", name)
  end,
}

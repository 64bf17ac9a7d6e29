local round = require("lib.round")
local scrap = require("lib.scrap")
local sizes = require("lib.sizes")

---@type Procedure
return {
  about = "Hand a scrap set to the game master.",
  inputs = { scrap.ghost },
  run = function(input)
    local size = scrap.activate(input.ghost)
    sizes.add(state.passed_scrap, size)
    log.say("%s passes their scrap to the game master, who holds %s.", input.ghost, sizes.describe(state.passed_scrap))
    round.prompt()
    return { size = size }
  end,
}

local tanks = require("lib.tanks")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Fill up with unrefined fuel from open water.",
  inputs = { tanks.tons },
  run = function(input)
    voyage.expect_docked()
    if (worlds.here().hydrographics or 0) < 1 then
      run.refuse("no open water is known here", "if there is some: correct figure=system.hydrographics to=1")
    end
    tanks.fill(input.tons, "unrefined", "water taken")
    log.note("Many worlds ban taking their water.")
    return { tons = input.tons }
  end,
}

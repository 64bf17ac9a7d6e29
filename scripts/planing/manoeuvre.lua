local fate = require("lib.fate")
local passage = require("lib.passage")
local zones = require("lib.zones")

---@type Procedure
return {
  about = "A manoeuvre check, made harder by any discharge in the ship's zone.",
  inputs = {
    { name = "difficulty", type = "integer", about = "Before any discharge.", default = 0 },
    { name = "skill", type = "integer", about = "The best Piloting, if not given.", default = fate.best("piloting") },
    fate.invokes,
    fate.spend,
  },
  run = function(input)
    passage.expect_under_way()
    local radiation = zones.radiation(zones.current())
    if radiation > 0 then
      log.say("The discharge adds %d to the difficulty.", radiation)
    end
    local difficulty = input.difficulty + radiation
    local shifts = fate.roll("manoeuvre", difficulty, { skill = input.skill }, input)
    return { difficulty = difficulty, shifts = shifts, outcome = fate.outcome(shifts) }
  end,
}

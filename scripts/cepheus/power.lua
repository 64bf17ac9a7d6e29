local checks = require("lib.checks")

---@type Procedure
return {
  about = "The engineer diverts power to the jump drive.",
  step = true,
  inputs = { { name = "engineering", type = "integer", default = 0 } },
  run = function(input)
    local effect = checks.effect("power", data.jump.power.difficulty, { Engineer = input.engineering })
    time.pass(data.jump.power.seconds, "seconds", "powering time")
    return { effect = effect }
  end,
}

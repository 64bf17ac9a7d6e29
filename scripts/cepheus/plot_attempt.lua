local checks = require("lib.checks")
local tanks = require("lib.tanks")

---@type Procedure
return {
  about = "One Navigation check to plot a jump.",
  step = true,
  inputs = {
    { name = "distance", type = "number", default = 1 },
    { name = "navigation", type = "integer", default = 0 },
    { name = "rushed", type = "boolean", default = false },
  },
  run = function(input)
    local rules, rushed = data.jump.plot, input.rushed and data.jump.rushed_plot
    local level = checks.level(checks.effect("plot", rules.difficulty, {
      Navigation = input.navigation,
      distance = rules.per_parsec * tanks.jump_number(input.distance),
      rushed = rushed and rushed.modifier or 0,
    }))
    time.pass(rushed and rushed.seconds or rules.seconds, "seconds", "plotting time")
    return { level = level, done = checks.passed(level) }
  end,
}

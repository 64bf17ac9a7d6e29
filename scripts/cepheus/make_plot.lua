local checks = require("lib.checks")
local course = require("lib.course")
local plots = require("lib.plots")

---@type Procedure
return {
  about = "Plot a jump from here, ahead of making it.",
  inputs = {
    course.destination,
    plots.distance,
    { name = "navigation", type = "integer", default = checks.best("navigation") },
  },
  run = function(input)
    plots.expect_in_range(input.distance)
    local plot = run.step("plot", input)
    if plot.usable then
      plots.keep(input, plot.level)
    end
    return { plotted = plot.usable }
  end,
}

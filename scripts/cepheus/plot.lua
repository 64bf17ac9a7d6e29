local checks = require("lib.checks")
local course = require("lib.course")
local plots = require("lib.plots")

---@type Procedure
return {
  about = "Find the plot for a jump: a stored one, or the navigator's.",
  step = true,
  inputs = {
    course.to,
    plots.distance,
    { name = "navigation", type = "integer", default = checks.best("navigation") },
    { name = "plot", choices = { "new", "stored", "forced" }, default = "new" },
    { name = "on_bad_plot", choices = { "replot", "jump" }, default = "replot" },
    { name = "rushed", type = "boolean", about = "Plot within one combat turn.", default = false },
  },
  run = function(input)
    if input.plot == "forced" then
      log.say("A plot for another route is a bad plot.")
      return { usable = true, level = "failure" }
    elseif input.plot == "stored" then
      local index = plots.find(input)
        or run.refuse("no stored plot is for this route", "use plot=new, or plot=forced to jump on another route's")
      log.say("The stored plot is used.")
      return { usable = true, level = table.remove(state.plots, index).level }
    end

    local attempts = input.on_bad_plot == "replot" and data.jump.plot.attempts or 1
    local last = run.times(attempts, "plot_attempt", input)
    return { usable = last.done or input.on_bad_plot == "jump", level = last.level }
  end,
}

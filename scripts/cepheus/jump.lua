local checks = require("lib.checks")
local course = require("lib.course")
local damage = require("lib.damage")
local plots = require("lib.plots")
local tanks = require("lib.tanks")
local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "Jump to another star, from the jump point.",
  inputs = {
    course.destination,
    { name = "to", about = "Where to; else where the ship is booked or plotted for.", default = plots.intended },
    plots.distance,
    {
      name = "navigation",
      type = "integer",
      about = "The navigator's skill plus Education DM.",
      default = checks.best("navigation"),
    },
    {
      name = "engineering",
      type = "integer",
      about = "The engineer's skill plus Education DM.",
      default = checks.best("engineering"),
    },
    {
      name = "fuel",
      choices = { "refined", "unrefined" },
      about = "Refined fuel burns first; any unrefined in the burn counts.",
      default = function(input)
        return ledger.balance("refined_fuel") >= tanks.needed_for(input.distance) and "refined" or "unrefined"
      end,
    },
    {
      name = "diameters",
      type = "number",
      min = 0,
      about = "How far the ship is from the nearest body.",
      default = data.jump.safe_diameters,
    },
    {
      name = "plot",
      choices = { "new", "stored", "forced" },
      about = "Plot now, use a stored plot, or force one for another route.",
      default = function(input)
        return plots.find(input) and "stored" or "new"
      end,
    },
    {
      name = "plot_age",
      type = "integer",
      min = 0,
      about = "Full months since the plot was made.",
      default = function(input)
        local plot = input.plot == "stored" and state.plots[plots.find(input)]
        return plot and math.max(0, math.floor(time.since(plot.made, "months"))) or 0
      end,
    },
    {
      name = "drive_hits",
      type = "integer",
      min = 0,
      about = "Hits on the jump drive.",
      default = function()
        return damage.hits("jump_drive")
      end,
    },
    {
      name = "on_bad_plot",
      choices = { "replot", "jump" },
      about = "Whether a failed plot is tried again.",
      default = "replot",
    },
    voyage.stop_day,
  },
  run = function(input)
    run.step("readiness", input)
    local plot = run.step("plot", input)
    if not plot.usable then
      log.say("The navigator cannot find a course, and the ship stays.")
      return { outcome = "no_plot", arrived = false, parsecs_off = 0, fuel_used = 0 }
    end

    input.plot_level = plot.level
    local fate = run.step("engage", input)
    local fuel_used = tanks.burn(tanks.needed_for(input.distance), "refined", "jump fuel")
    state.docked = nil
    local jump = { fate = fate, from = state.place, to = voyage.destination(input), fuel_used = fuel_used }
    return voyage.go_on(jump, input.stop_day)
  end,
}

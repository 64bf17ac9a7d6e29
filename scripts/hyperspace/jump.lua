local casting = require("lib.casting")
local course = require("lib.course")
local underway = require("lib.underway")
local whereabouts = require("lib.whereabouts")

---@param input table
---@return string
local function best_guide(input)
  return whereabouts.has_lane(input.to) and "lane"
    or (input.navigator or not ship.nav_crystals) and "navigator"
    or "crystal"
end

---@type Procedure
return {
  about = "Jump to another system, from the hyperlimit.",
  inputs_from = "astrogation",
  inputs = {
    course.destination,
    { name = "distance", type = "number", min = 0, about = "In hexes.", default = whereabouts.distance },
    { name = "by", choices = { "navigator", "crystal", "lane" }, about = "What finds the way.", default = best_guide },
    {
      name = "choice",
      choices = { "sooner", "shorter", "inside" },
      about = "What to take from a row that offers a choice.",
      ask = "Arrive sooner, spend a shorter time aboard (from 24 up), or come out inside the hyperlimit?",
      default = "sooner",
    },
    {
      name = "early",
      type = "boolean",
      about = "Whether the top row arrives before it left.",
      ask = "Does the Judge let the ship arrive before it left?",
      default = false,
    },
    { name = "efficiency", type = "number", min = 1, about = "Crew or wind, as a percentage.", optional = true },
    { name = "inside_limit", type = "boolean", about = "Enter from inside the hyperlimit.", optional = true },
    { name = "chained", type = "boolean", about = "Stop short of a system that is out of range.", optional = true },
    underway.stop,
    underway.stop_day,
    {
      name = "plotted",
      type = "table",
      about = "For scripts: what `plot` returned, if it has been run.",
      optional = true,
    },
  },
  run = function(input)
    local plot = input.plotted or run.step("plot", input)
    if not casting.launches(plot) then
      log.say("The ship stays where it is.")
      local outcome = casting.row(plot.band).fumble and "fumble" or "failed"
      return { outcome = outcome, band = plot.band, misfire = plot.misfire, arrived = false }
    end

    local row = casting.row(plot.misfire and data.astrogation.misfire_row or plot.band)
    local kind = row.choices and row.choices[input.choice] or row.course
    local length = run.step("duration", {
      kind = kind,
      early = data.courses.kinds[kind].early and input.early,
      efficiency = input.efficiency,
      days_late = plot.days_late,
    })
    local hexes = math.min(input.distance, ship.jump)
    state.approach, state.stay = nil, nil
    return underway.go_on({
      band = plot.band,
      kind = kind,
      misfire = plot.misfire,
      navigator = input.by == "navigator" and input.navigator or nil,
      from = state.place,
      to = input.to,
      hexes = hexes,
      beyond = ledger.round(input.distance - hexes, "hyperfuel"),
      outside = length.outside,
      days = length.days,
      day = 0,
      met = false,
    }, input)
  end,
}

-- Plots that were made or bought ahead. Each serves one origin and one destination.
local course = require("lib.course")
local tanks = require("lib.tanks")
local voyage = require("lib.voyage")

local plots = {}

---@type Input
plots.distance = { name = "distance", type = "number", min = 0, about = "Parsecs.", default = course.distance }

--- Where the plot for this route is in `state.plots`.
---@param input table
---@return integer?
function plots.find(input)
  for index, plot in ipairs(state.plots) do
    local same_ends = plot.from == state.place and plot.to == voyage.destination(input)
    if same_ends and plot.parsecs == tanks.jump_number(input.distance) then
      return index
    end
  end
end

---@param input table
---@param level string How well it was plotted.
function plots.keep(input, level)
  state.plots[plots.find(input) or #state.plots + 1] = {
    from = state.place,
    to = voyage.destination(input),
    parsecs = tanks.jump_number(input.distance),
    level = level,
    made = time.stamp(),
  }
  log.say("The plot is stored, and `jump` will use it. Each full month makes it staler.")
end

--- The default for `to` on a map: where the ship has set out for, or else the one world in range that it has
--- bookings or a plot for.
---@param input table
---@param given table<string, boolean>
---@return string?
function plots.intended(input, given)
  if not course.needs_destination(input, given) then
    return nil
  elseif state.voyage and state.voyage.planned then
    return state.voyage.planned.to
  end
  local places = {}
  for _, load in ipairs(state.loads) do
    if load.to then
      table.insert(places, load.to)
    end
  end
  for _, plot in ipairs(state.plots) do
    if plot.from == state.place then
      table.insert(places, plot.to)
    end
  end
  local only
  for _, place in ipairs(places) do
    local parsecs = map.distance(state.place, place) or 0
    if parsecs > 0 and parsecs <= ship.jump then
      if only and only ~= place then
        return nil
      end
      only = place
    end
  end
  return only
end

---@param distance number
function plots.expect_in_range(distance)
  if tanks.jump_number(distance) > ship.jump then
    run.refuse(
      string.format("%s parsecs is beyond the drive's rating of jump-%s", distance, ship.jump),
      "make shorter jumps, or change `jump` in ship.ron"
    )
  end
end

return plots

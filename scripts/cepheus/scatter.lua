local course = require("lib.course")
local tanks = require("lib.tanks")
local worlds = require("lib.worlds")

--- Tells the game master what the ship can get to, and whether that includes any fuel.
---@return boolean stranded
local function survey()
  local here, within_reach = map.world(state.place), map.near(state.place, tanks.reach())
  local has_fuel = here ~= nil and worlds.has_fuel(here)
  log.note(
    "%s, and %s. With %s tons left, %s.",
    here and "This is " .. state.place or "The ship is in " .. state.place,
    has_fuel and "there is fuel here" or "no fuel is known to be here",
    tanks.aboard(),
    #within_reach > 0 and "it can reach " .. course.list(within_reach) or "no charted world is in reach"
  )
  for _, world in ipairs(within_reach) do
    has_fuel = has_fuel or worlds.has_fuel(world)
  end
  if not has_fuel then
    log.note("The ship is stranded. If the story rescues it, `move to=PLACE` puts it there.")
  end
  return not has_fuel
end

---@type Procedure
return {
  about = "Where a misjump leaves the ship.",
  step = true,
  inputs = {
    { name = "from", type = "text", about = "The place to measure from.", default = course.UNNAMED },
    { name = "parsecs", type = "integer", min = 0, about = "Rolled, if not given.", optional = true },
  },
  run = function(input)
    local parsecs = input.parsecs or dice.roll(data.jump.misjump.parsecs, "misjump distance")
    local direction = dice.roll(data.jump.misjump.direction, "misjump direction")
    state.place = course.astray(input.from, direction, parsecs)
    state.stage = map.world(state.place) and "inbound" or "adrift"
    if map.charted(state.place) ~= nil then
      return { parsecs = parsecs, stranded = survey() }
    end
    log.note(
      "The ship is %d parsecs off towards hex side %d, with %s tons of fuel. If a world is there: arrive port=CLASS",
      parsecs,
      direction,
      tanks.aboard()
    )
    return { parsecs = parsecs }
  end,
}

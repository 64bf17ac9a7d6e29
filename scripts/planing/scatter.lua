local course = require("lib.course")
local drive = require("lib.drive")
local words = require("lib.words")

--- The system nearest to a hex, other than the one that was aimed for. A tie is rolled.
---@param hex string
---@param target string
---@return string?
local function nearest_other(hex, target)
  if map.world(hex) then
    return hex
  end
  for range = 1, data.jump.misjump.search do
    local places = {}
    for _, world in ipairs(map.near(hex, range)) do
      if world.place ~= target then
        table.insert(places, world.place)
      end
    end
    if #places > 0 then
      return #places == 1 and places[1] or dice.pick(places, "nearest system")
    end
  end
end

--- Tells the game master what is near. Only a want of shards limits a drive's range.
---@return boolean stranded
local function survey()
  local here, near = map.world(state.place), map.near(state.place, data.jump.nearby)
  log.note(
    "%s %s%s",
    here and "This is " .. state.place .. "." or "The map has no system here; say what the ship finds.",
    #near > 0 and "Nearby: " .. course.list(near) .. "." or "No other charted system is near.",
    drive.lacks_shards() and " The ship has too few shards to jump again." or ""
  )
  return drive.lacks_shards() and (here == nil or here.port == "X")
end

---@type Procedure
return {
  about = "Where a misjump leaves the ship, measured from the system that it is aimed at.",
  step = true,
  inputs = { { name = "missed", type = "integer", min = 0, about = "The shifts that it failed by.", default = 1 } },
  run = function(input)
    local target, rule = state.place, data.jump.misjump
    local hexes = dice.roll(rule.hexes, "misjump distance", { ["shifts missed"] = input.missed })
    local direction = dice.roll(rule.direction, "misjump direction")
    local hex = map.offset(target, direction, hexes)
    state.zone = data.zones.exit
    if not hex then
      state.place = course.UNNAMED
      log.note(
        "The ship is at the other system nearest to a point %s from %s, towards hex side %d. Name it: move to=NAME",
        words.count(hexes, "hex"),
        target,
        direction
      )
      return {}
    end
    state.place = map.charted(hex) and nearest_other(hex, target) or hex
    return { stranded = survey() }
  end,
}

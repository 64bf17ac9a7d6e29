-- Stopping short of a destination, with or without a map.
local course = require("lib.course")
local hyperfuel = require("lib.hyperfuel")
local whereabouts = require("lib.whereabouts")

local waypoints = {}

--- Tells the game master which worlds on the map the ship can get to.
function waypoints.survey()
  if map.charted(state.place) ~= nil then
    local worlds = map.near(state.place, math.min(ship.jump, math.floor(hyperfuel.aboard())))
    log.note(
      "With %s, %s.",
      ledger.show(hyperfuel.aboard(), "hyperfuel"),
      #worlds > 0 and "one jump can reach " .. course.list(worlds) or "no other charted world is within one jump"
    )
  end
end

--- The hex on the way to a place that is some hexes short of it; nil with no map.
---@param to string
---@param hexes integer
---@return string?
local function short_of(to, hexes)
  local here = state.place
  if not map.distance(here, to) then
    return nil
  end
  for left = map.distance(here, to) - 1, hexes, -1 do
    for direction = 1, 6 do
      local beside = map.offset(here, direction, 1)
      if beside and map.distance(beside, to) == left then
        here = beside
        break
      end
    end
  end
  return here
end

--- Leaves the ship in real space with some hexes still to go.
---@param to string?
---@param hexes number
---@param planned boolean Whether a jump ended here, and so can make for any system in the hex.
function waypoints.stop_short(to, hexes, planned)
  local from = whereabouts.origin()
  local short = whereabouts.hexes(hexes) .. " short of " .. map.name(to or course.UNNAMED)
  state.place = to and short_of(to, math.ceil(hexes)) or "deep space, " .. short
  local in_system = planned and hexes % 1 == 0 and map.world(state.place) ~= nil
  state.bound = { at = state.place, from = from, to = to, hexes = hexes, in_system = in_system }
  log.say("The ship is %s%s. `resume` plots the next jump.", in_system and "" or "in deep space, ", short)
  if not in_system then
    waypoints.survey()
  end
end

return waypoints

-- Where the ship is: in a system, in hyperspace, or in the deep between systems.
local course = require("lib.course")
local hyperfuel = require("lib.hyperfuel")

local whereabouts = {}

--- The jump in progress. Like `bound`, it lapses if other rules have moved the ship since.
---@return table?
function whereabouts.transit()
  return state.transit and state.transit.from == state.place and state.transit or nil
end

--- Where a ship that has stopped short was going.
---@return { at: string, from: string, to: string?, hexes: number, in_system: boolean }?
function whereabouts.bound()
  return state.bound and state.bound.at == state.place and state.bound or nil
end

--- Whether the ship is between systems.
---@return boolean
function whereabouts.adrift()
  local bound = whereabouts.bound()
  return bound ~= nil and not bound.in_system
end

--- The last system that the ship was in.
---@return string
function whereabouts.origin()
  return whereabouts.adrift() and state.bound.from or state.place
end

function whereabouts.expect_real_space()
  if whereabouts.transit() then
    run.refuse("the ship is in hyperspace", "`resume` goes on with the jump, and `drop_out` ends it early")
  end
end

function whereabouts.expect_system()
  whereabouts.expect_real_space()
  if whereabouts.adrift() then
    run.refuse("the ship is between systems", "`resume` jumps the rest of the way, and `move` puts it elsewhere")
  end
end

--- Whether a star lane runs from here to a place.
---@param to string?
---@return boolean
function whereabouts.has_lane(to)
  for _, lane in ipairs(state.star_lanes) do
    if lane.from == state.place and lane.to == to then
      return not whereabouts.adrift()
    end
  end
  return false
end

--- The default for `distance`, which counts what has been flown already.
---@param input table
---@return number
function whereabouts.distance(input)
  local transit, bound = whereabouts.transit(), whereabouts.bound()
  if transit then
    return transit.hexes
  elseif bound and bound.to == input.to then
    return bound.hexes
  elseif input.to == state.place then
    return bound and hyperfuel.round(math.ceil(bound.hexes) - bound.hexes) or 0
  end
  return course.distance(input)
end

---@param hexes number
---@return string
function whereabouts.hexes(hexes)
  return hexes .. (hexes == 1 and " hex" or " hexes")
end

return whereabouts

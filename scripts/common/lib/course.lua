-- Where a jump is going, with or without a map.
local course = {}

--- What a destination is called when nobody has named it.
course.UNNAMED = "an unnamed system"

---@type Input
course.to = { name = "to", type = "place", about = "Where to.", optional = true }

--- With a map, a jump that is played must be to somewhere, unless it is only over a given distance.
---@param _ table
---@param given table<string, boolean>
---@return string? question
function course.needs_destination(_, given)
  return map.loaded() and not given.distance and "Where to?" or nil
end

--- `to`, for a jump or a plot.
---@type Input
course.destination =
  { name = "to", type = "place", about = "Where to.", optional = true, needed = course.needs_destination }

--- The default for `distance`: from the map if there is one, and else next door.
---@param input table
---@return integer
function course.distance(input)
  if not (input.to and map.loaded()) then
    return 1
  end
  return map.distance(state.place, input.to)
    or run.refuse(state.place .. " is not on the map", "put the ship on it with `move to=PLACE`, or give distance=")
end

--- For a route, which can only go by what the system's `jump` returns.
---@param result any
---@return boolean
function course.has_arrived(result)
  if type(result) ~= "table" then
    run.refuse("`jump` does not say whether the ship arrived", "end it with return { arrived = true }, or false")
  end
  return result.arrived
end

--- The place that lies some way from another.
---@param from string
---@param direction integer A hex side, 1 to 6 clockwise from the top of the map.
---@param parsecs integer
---@return string
function course.astray(from, direction, parsecs)
  local origin = string.match(from, "^deep space, %d+ parsecs from (.*)") and "the last position" or from
  return map.offset(from, direction, parsecs) or string.format("deep space, %d parsecs from %s", parsecs, origin)
end

--- Some world in range, picked at random; nothing, where there is none or no map.
---@param parsecs integer
---@return string?
function course.any_within(parsecs)
  local worlds = map.near(state.place, parsecs)
  return #worlds > 0 and dice.pick(worlds, "destination").place or nil
end

--- Worlds from `map.near`, as a few words each.
---@param worlds World[]
---@return string
function course.list(worlds)
  local names = {}
  for index = 1, math.min(#worlds, 8) do
    names[index] = string.format("%s at %d pc", map.name(worlds[index].place), worlds[index].distance)
  end
  return table.concat(names, ", ") .. (#worlds > #names and ", and more" or "")
end

return course

-- The system map, and where the ship is on it.
local lists = require("lib.lists")

local bodies = {}

bodies.NAMES = lists.keys(data.solar_system.bodies)

--- The body of this name, whatever its letter case.
---@param text string?
---@return string?
local function named(text)
  for _, name in ipairs(bodies.NAMES) do
    if text and string.lower(name) == string.lower(text) then
      return name
    end
  end
end

---@return string
function bodies.here()
  return named(state.place) or named(state.last_body) or data.solar_system.home
end

--- Whether `state.place` is a body. Any other place is another system's, and is left alone.
---@return boolean
function bodies.is_the_place()
  return named(state.place) ~= nil
end

---@param name string
function bodies.go_to(name)
  state.last_body = name
  if bodies.is_the_place() then
    state.place = name
  end
end

--- The planet that a body is or orbits, and its band.
---@param name string
---@return string, { order: integer, sweeps: integer }
local function locate(name)
  local system = data.solar_system
  local planet = system.bodies[name].orbits or name
  local band = system.bodies[planet] and system.bands[system.bodies[planet].band or ""]
    or run.refuse(
      name .. " is in no band of the map",
      "in solar_system.ron, give it a `band`, or a planet that it `orbits`"
    )
  return planet, band
end

--- The highest number on the way from one body to another.
---@param from string
---@param to string
---@return integer
function bodies.sweeps(from, to)
  local from_planet, first = locate(from)
  local to_planet, last = locate(to)
  if from_planet == to_planet then
    return data.solar_system.moon_hop
  end
  local sweeps = 0
  for _, band in pairs(data.solar_system.bands) do
    if band.order >= math.min(first.order, last.order) and band.order <= math.max(first.order, last.order) then
      sweeps = math.max(sweeps, band.sweeps)
    end
  end
  return sweeps
end

--- Such as "7 sweeps, a matter of months".
---@param sweeps integer
---@return string
function bodies.length(sweeps)
  local span = dice.lookup(data.travel.spans, sweeps)
  return string.format("%d %s, a matter of %s", sweeps, sweeps == 1 and "sweep" or "sweeps", span)
end

return bodies

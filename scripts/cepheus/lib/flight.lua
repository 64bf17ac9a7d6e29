-- Crossing normal space: speed up to halfway, turn over, and brake.
local damage = require("lib.damage")

local flight = {}

---@param km number
---@param thrust number In G.
---@return integer
function flight.seconds(km, thrust)
  return math.floor(2 * math.sqrt(km * 1000 / (thrust * data.flight.gravity)) + 0.5)
end

--- As the printed table has it: to the second below an hour, the minute below a day, then the hour.
---@param km number
---@param thrust number
---@return string
function flight.rounded(km, thrust)
  local seconds = 2 * math.sqrt(km * 1000 / (thrust * data.flight.gravity))
  local format, large, small = "%dm %ds", 60, 1
  if seconds >= 86400 then
    format, large, small = "%dd %dh", 86400, 3600
  elseif seconds >= 3600 then
    format, large, small = "%dh %dm", 3600, 60
  end
  seconds = math.floor(seconds / small + 0.5) * small
  return string.format(format, math.floor(seconds / large), seconds % large / small)
end

--- A world's diameter. One of unknown size is taken to be of the usual one.
---@param size integer?
---@return number
function flight.diameter(size)
  return size == 0 and data.flight.size_0_km or (size or data.ports.usual.size) * data.flight.km_per_size
end

--- Every distance that has a name, the jump limits among them.
---@return table<string, number>
function flight.named()
  local named = {}
  for name, km in pairs(data.flight.distances) do
    named[name] = km
  end
  for body, diameter in pairs(data.flight.bodies) do
    named[body .. " limit"] = diameter * data.jump.safe_diameters
  end
  for size = 0, 10 do
    named[string.format("size %X limit", size)] = flight.diameter(size) * data.jump.safe_diameters
  end
  return named
end

---@param km number
---@param thrust number
---@param label string
---@return integer seconds
function flight.fly(km, thrust, label)
  if thrust <= 0 then
    run.refuse("the maneuver drive gives no thrust", "repair it, or give thrust= for a tow")
  end
  local seconds = flight.seconds(km, thrust)
  time.pass(seconds, "seconds", label)
  return seconds
end

---@type Input
flight.thrust = { name = "thrust", type = "number", min = 0, about = "In G.", default = damage.thrust }

return flight

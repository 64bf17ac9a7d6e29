-- The state of the ship's systems.
local damage = {}

---@param system string
---@return integer
function damage.hits(system)
  return state.hits[system] or 0
end

---@param system string
---@return string
function damage.name(system)
  return (string.gsub(system, "_", " "))
end

--- How many hits a system can take; none if it is not fitted.
---@param system string
---@return integer
function damage.limit(system)
  local track = data.damage.systems[system]
  if track then
    return (not track.fitted or ship[track.fitted] > 0) and #track.hits or 0
  end
  local points = ship.tons / data.damage.tons_per_point
  return ({ structure = math.ceil(points), hull = math.floor(points), armor = ship.armor })[system]
end

--- The names of the fitted systems, in order.
---@return string[]
function damage.fitted()
  local fitted = {}
  for system in pairs(data.damage.systems) do
    if damage.limit(system) > 0 then
      table.insert(fitted, system)
    end
  end
  table.sort(fitted)
  return fitted
end

--- The names of all that has taken hits, in order.
---@return string[]
function damage.taken()
  local taken = {}
  for system, hits in pairs(state.hits) do
    if hits > 0 then
      table.insert(taken, system)
    end
  end
  table.sort(taken)
  return taken
end

---@return integer
function damage.total()
  local total = 0
  for _, hits in pairs(state.hits) do
    total = total + hits
  end
  return total
end

--- What a system's hits have done to it, from its track in damage.ron.
---@param system string
---@param hits integer
---@return table
function damage.row(system, hits)
  local track = data.damage.systems[system]
  return track and track.hits[math.min(hits, #track.hits)] or {}
end

---@param system string
---@return string
function damage.describe(system)
  local hits = damage.hits(system)
  local effect = damage.row(system, hits).effect
  if effect then
    return string.format("%s: %s", damage.name(system), effect)
  end
  return string.format(
    "%s: %d of %d left",
    damage.name(system),
    (damage.limit(system) or 0) - hits,
    damage.limit(system) or 0
  )
end

---@return boolean
function damage.destroyed()
  return damage.hits("structure") >= damage.limit("structure")
end

---@return number
function damage.thrust()
  local hits = damage.hits("maneuver_drive")
  local thrust = ({ ship.thrust, ship.thrust - 1, math.min(ship.thrust - 1, ship.thrust / 2) })[hits + 1]
  return math.max(0, thrust or 0)
end

return damage

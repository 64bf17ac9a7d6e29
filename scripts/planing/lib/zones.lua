-- The zones of a system, and the wakes and discharges that lie in them.
local course = require("lib.course")

local zones = {}

---@return string
function zones.current()
  return state.zone or data.zones.exit
end

--- A zone's place in the order, from the outside in.
---@param zone string
---@return integer
function zones.index(zone)
  for index, name in ipairs(data.zones.order) do
    if name == zone then
      return index
    end
  end
  return run.refuse("zones.ron has no zone `" .. zone .. "`", "put it back, or: correct figure=zone to=none")
end

--- The moves from one zone to another: 1 for neighbours.
---@param from string
---@param to string
---@return integer
function zones.apart(from, to)
  return math.abs(zones.index(from) - zones.index(to))
end

--- The seconds until a wake is gone.
---@param wake table
---@return number
function zones.wake_left(wake)
  return time.seconds(wake.intensity * data.zones.wake.hours_per_planing, "hours") - time.since(wake.made, "seconds")
end

--- A discharge's intensity today.
---@param discharge table
---@return integer
function zones.intensity(discharge)
  local days = math.max(0, math.floor(time.since(discharge.made, "days")))
  return discharge.intensity - days * data.zones.discharge.weakens_per_day
end

--- The wakes or discharges that have something left, in one system or in all.
---@param marks table[]
---@param left fun(mark: table): number
---@param place? string
---@return table[]
local function lasting(marks, left, place)
  local found = {}
  for _, mark in ipairs(marks) do
    if mark.place == (place or mark.place) and left(mark) > 0 then
      table.insert(found, mark)
    end
  end
  return found
end

--- The wakes in this system.
---@return table[]
function zones.wakes()
  return lasting(state.wakes, zones.wake_left, state.place)
end

--- The discharges in this system.
---@return table[]
function zones.discharges()
  return lasting(state.discharges, zones.intensity, state.place)
end

--- Forgets what has run out, so that the campaign does not carry it for ever.
function zones.tidy()
  state.wakes = lasting(state.wakes, zones.wake_left)
  state.discharges = lasting(state.discharges, zones.intensity)
end

--- One unnamed system is not the next, so what lies in it is forgotten as the ship leaves.
function zones.leave_system()
  if state.place == course.UNNAMED then
    for _, mark in ipairs(zones.wakes()) do
      mark.intensity = 0
    end
    for _, mark in ipairs(zones.discharges()) do
      mark.intensity = 0
    end
  end
end

--- The zones that a discharge fills.
---@param discharge table
---@return string[]
function zones.filled_by(discharge)
  local filled = {}
  for _, zone in ipairs(data.zones.order) do
    if zones.apart(zone, discharge.zone) <= discharge.reach then
      table.insert(filled, zone)
    end
  end
  return filled
end

--- The intensity of the strongest discharge in a zone of this system, or 0.
---@param zone string
---@return integer
function zones.radiation(zone)
  local strongest = 0
  for _, discharge in ipairs(zones.discharges()) do
    if zones.apart(zone, discharge.zone) <= discharge.reach then
      strongest = math.max(strongest, zones.intensity(discharge))
    end
  end
  return strongest
end

--- Tells the game master if the ship is flying into a discharge.
---@param zone string
function zones.warn_of_radiation(zone)
  local intensity = zones.radiation(zone)
  if intensity > 0 then
    log.note("A discharge of intensity %d fills the %s zone, and may harm Systems: damage shifts=N", intensity, zone)
  end
end

return zones

-- The jump drive: its wear, its damage and its size.
local damage = require("lib.damage")

local drive = {}

---@param moment Moment?
---@return integer
local function whole_years_since(moment)
  return moment and math.max(0, math.floor(time.since(moment, "years"))) or 0
end

--- Each thing that wears the drive, with what it adds.
---@return { cause: string, wear: integer }[]
function drive.history()
  local rates, years = data.wear, whole_years_since(state.in_service)
  return {
    { cause = "rebuilds", wear = rates.per_rebuild * state.rebuilds },
    { cause = years .. " years of service", wear = rates.per_decade * math.floor(years / 10) },
    { cause = "years without an overhaul", wear = rates.per_year * whole_years_since(state.overhauled) },
    { cause = "field repairs", wear = rates.per_field_repair * state.field_repairs },
    { cause = "major damage", wear = rates.per_major_damage * state.major_damage },
  }
end

--- The Wear Value.
---@return integer
function drive.wear()
  local wear = 0
  for _, item in ipairs(drive.history()) do
    wear = wear + item.wear
  end
  return wear
end

--- Says what the wear has come to, and returns it.
---@return integer
function drive.announce_wear()
  local wear = drive.wear()
  log.say("The drive's Wear Value is now %d.", wear)
  return wear
end

--- Only the worst damage counts.
---@param hits integer
---@return "none"|"superficial"|"minor"
function drive.damage(hits)
  return (hits > 0 and "minor") or (state.grazed and "superficial") or "none"
end

---@return boolean
function drive.is_shut_down()
  return damage.row("jump_drive", damage.hits("jump_drive")).no_jump == true
end

--- Displacement tons.
---@return number
function drive.tons()
  local tons = data.drive.size.tons + data.drive.size.per_parsec * ship.tons * ship.jump
  return ship.iridium_grid and tons * data.drive.iridium_size or tons
end

--- Leaves the drive with no damage, no faults and no years of service.
function drive.renew()
  state.hits.jump_drive, state.grazed = nil, false
  state.faults, state.uninspected = {}, false
  state.in_service = time.stamp()
end

--- Whether a past misjump still counts against the drive.
---@return boolean
function drive.misjump_counts()
  for name in pairs(state.faults) do
    if settings.mend_every_fault or data.faults[name].lingers then
      return true
    end
  end
  return state.uninspected
end

return drive

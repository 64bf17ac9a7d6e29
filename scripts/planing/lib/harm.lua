-- Stress, consequences and drive damage.
local harm = {}

---@param list string[]
---@param name string
---@return integer
local function count(list, name)
  local found = 0
  for _, item in ipairs(list) do
    found = found + (string.lower(item) == name and 1 or 0)
  end
  return found
end

---@param name string
---@return boolean
function harm.is_a_severity(name)
  for _, severity in ipairs(data.harm.consequences) do
    if severity.name == string.lower(name) then
      return true
    end
  end
  return false
end

--- The least free consequence that absorbs some shifts, or failing that the greatest that is free.
---@param shifts integer
---@return table?
local function free_slot(shifts)
  local slot
  for _, severity in ipairs(data.harm.consequences) do
    if count(state.consequences, severity.name) < count(ship.consequence_slots, severity.name) then
      slot = severity
      if slot.absorbs >= shifts then
        break
      end
    end
  end
  return slot
end

---@param slot table
local function fill(slot)
  table.insert(state.consequences, slot.name)
  log.warn("The ship takes a consequence: %s.", slot.name)
  log.note("Name the consequence. It is an aspect, with one free invoke against the ship.")
end

local function take_out()
  state.taken_out = true
  log.warn("Nothing is left that can absorb the harm: the ship is taken out.")
  log.note("Say what becomes of the ship. If it can be saved, `repair` puts it back in service.")
end

--- One consequence that absorbs all the shifts, with no help from stress.
---@param shifts integer
function harm.consequence(shifts)
  local slot = free_slot(shifts)
  if slot and slot.absorbs >= shifts then
    return fill(slot)
  end
  take_out()
end

--- Marks stress, after taking consequences for whatever the boxes cannot hold.
---@param shifts integer
function harm.stress(shifts)
  local boxes = math.max(0, ship.stress_boxes - state.stress)
  while shifts > boxes do
    local slot = free_slot(shifts - boxes)
    if not slot then
      return take_out()
    end
    fill(slot)
    shifts = shifts - slot.absorbs
  end
  if shifts > 0 then
    state.stress = state.stress + shifts
    log.warn("The ship takes %d stress, and has marked %d of its %d boxes.", shifts, state.stress, ship.stress_boxes)
  end
end

--- The row of harm.ron that the drive has reached, if it is damaged.
---@return table?
function harm.drive_step()
  return data.harm.drive[math.min(state.drive_damage, #data.harm.drive)]
end

---@return boolean
function harm.drive_is_broken()
  return state.drive_damage >= #data.harm.drive
end

--- Damages the drive one step, or as many more as it takes to absorb the shifts.
---@param shifts integer
function harm.damage_drive(shifts)
  repeat
    state.drive_damage = math.min(state.drive_damage + 1, #data.harm.drive)
  until harm.drive_is_broken() or harm.drive_step().absorbs >= shifts
  log.warn("The drive is now %s.", harm.drive_step().name)
end

--- What needs repair, by name, with the shifts of work in each.
---@return table<string, integer>
function harm.repairs()
  local work = { drive = (harm.drive_step() or {}).absorbs }
  for _, severity in ipairs(data.harm.consequences) do
    local taken = count(state.consequences, severity.name)
    work[severity.name] = taken > 0 and taken * severity.absorbs or nil
  end
  work.taken_out = state.taken_out and data.prices.taken_out_shifts or nil
  return work
end

--- Clears one of the things that `repairs` names.
---@param what string
function harm.mend(what)
  if what == "drive" then
    state.drive_damage = 0
  elseif what == "taken_out" then
    state.taken_out = false
  end
  for index = #state.consequences, 1, -1 do
    if state.consequences[index] == what then
      table.remove(state.consequences, index)
    end
  end
end

return harm

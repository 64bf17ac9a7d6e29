-- The drive's cooldown, rest and shards. The clock says how each stands, so nothing has to tick.
local harm = require("lib.harm")

local drive = {}

--- The ship's row of drives.ron.
---@return table
function drive.kind()
  return data.drives.kinds[string.lower(ship.drive)]
    or run.refuse("there is no drive `" .. ship.drive .. "`", 'in ship.ron, write drive: "zip" or drive: "utopia"')
end

--- Seconds since the drive last ran. Time in Zip Space is not idle.
---@return number
local function idle()
  if state.passage then
    return 0
  end
  return state.drive_ran and math.max(0, time.since(state.drive_ran, "seconds")) or math.huge
end

--- Seconds until the drive is cool.
---@return number
function drive.cooldown_left()
  local minutes = drive.kind().cools and data.drives.cooldown_minutes - ship.planing or 0
  return math.max(0, time.seconds(minutes, "minutes") - idle())
end

--- Idle seconds until the drive has all its jumps back.
---@return number
function drive.rest_left()
  if state.jumps_made == 0 or not drive.kind().rests then
    return 0
  end
  local days = ship.planing * data.drives.rest_days_per_planing - state.rest_saved
  return math.max(0, time.seconds(days, "days") - idle())
end

---@return integer
function drive.most_jumps()
  return ship.planing * data.drives.jumps_per_planing
end

--- The jumps that count against the maximum.
---@return integer
function drive.jumps_made()
  return drive.rest_left() > 0 and state.jumps_made or 0
end

---@return boolean
function drive.is_spent()
  return drive.kind().rests and drive.jumps_made() >= drive.most_jumps()
end

--- The cells that a jump uses.
---@return integer
function drive.cells()
  return ship.planing * drive.kind().cells_per_planing
end

--- The shards that a jump uses.
---@return integer
function drive.shards()
  return drive.cells() * data.drives.shards_per_cell
end

---@return boolean
function drive.lacks_shards()
  return ledger.balance("shards") < drive.shards()
end

--- Refuses if the drive cannot jump.
function drive.expect_ready()
  if ship.planing <= 0 then
    run.refuse("a ship with no Planing cannot jump", "raise `planing` in ship.ron")
  elseif harm.drive_is_broken() then
    run.refuse("the drive is " .. harm.drive_step().name, "`repair what=drive` mends it")
  elseif drive.is_spent() then
    run.refuse(
      "the drive has made all its jumps, and needs " .. time.describe(drive.rest_left()) .. " more rest",
      "`rest` waits that out, and `tune` tries to shorten it"
    )
  elseif drive.lacks_shards() then
    run.refuse(
      string.format("a jump needs %d shards, and the ship has %d", drive.shards(), ledger.balance("shards")),
      "`buy_shards` gets more"
    )
  end
end

--- Runs the drive, whether or not the ship goes anywhere. Any rest starts again.
---@param jumps integer How many it counts as.
function drive.use(jumps)
  if drive.kind().rests then
    state.jumps_made = math.min(drive.jumps_made() + jumps, drive.most_jumps())
    log.say("Jumps used before the drive must rest: %d of %d.", state.jumps_made, drive.most_jumps())
  end
  if drive.shards() > 0 then
    ledger.use("shards", drive.shards(), "cells burnt: " .. drive.cells())
  end
  state.drive_ran, state.rest_saved = time.stamp(), 0
end

return drive

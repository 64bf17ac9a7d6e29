local damage = require("lib.damage")
local drive = require("lib.drive")
local faults = require("lib.faults")

---@type Procedure
return {
  about = "The crew repairs the jump drive without a port. It adds to the wear until the next overhaul.",
  inputs = { { name = "hours", type = "number", min = 0, default = data.drive.field_repair_hours } },
  run = function(input)
    faults.expect_ship()
    local hits = damage.hits("jump_drive")
    if drive.damage(hits) == "none" then
      run.refuse("the jump drive is not damaged", "to record an earlier repair: drive_record field_repairs=N")
    elseif hits >= damage.limit("jump_drive") then
      run.refuse("the jump drive is destroyed", "it needs a port: `repair`, `rebuild` or `replace_drive`")
    end
    faults.work(input.hours)
    state.hits.jump_drive, state.grazed = nil, false
    state.field_repairs = state.field_repairs + 1
    return { wear = drive.announce_wear() }
  end,
}

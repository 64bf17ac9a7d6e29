local drive = require("lib.drive")

---@type Procedure
return {
  about = "The annual maintenance, at a yard. It spends what was set aside, and clears neglect and recent wear.",
  run = function(input, base)
    local result = base(input)
    state.field_repairs, state.major_damage, state.grazed = 0, 0, false
    result.wear = drive.announce_wear()
    if state.uninspected then
      log.note("The last misjump still counts: `inspect` the drive as well.")
    end
    return result
  end,
}

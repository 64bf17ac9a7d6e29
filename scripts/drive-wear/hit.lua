local drive = require("lib.drive")

---@type Procedure
return {
  run = function(input, base)
    local was_shut_down = drive.is_shut_down()
    base(input)
    if drive.is_shut_down() and not was_shut_down then
      state.major_damage = state.major_damage + 1
      log.say("Major damage adds to the drive's wear until its next overhaul.")
    end
  end,
}

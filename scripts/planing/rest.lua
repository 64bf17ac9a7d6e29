local drive = require("lib.drive")
local passage = require("lib.passage")

---@type Procedure
return {
  about = "Leave the drive unused until it has all its jumps back.",
  run = function()
    passage.expect_normal_space()
    if drive.rest_left() == 0 then
      run.refuse("the drive needs no rest", "`wait` lets time pass")
    end
    time.pass(drive.rest_left(), "seconds", "resting the drive")
    log.say("The drive has all its jumps back.")
  end,
}

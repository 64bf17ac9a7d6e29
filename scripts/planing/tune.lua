local drive = require("lib.drive")
local fate = require("lib.fate")
local harm = require("lib.harm")
local passage = require("lib.passage")
local words = require("lib.words")

---@type Procedure
return {
  about = "The Technical check that cuts the drive's rest short, or damages the drive.",
  inputs = {
    { name = "technical", type = "integer", about = "The engineer's skill.", default = fate.best("technical") },
    fate.invokes,
    fate.spend,
  },
  run = function(input)
    passage.expect_normal_space()
    if drive.rest_left() == 0 then
      run.refuse("the drive has no rest to cut short", "`status` shows how it stands")
    end
    local days_left = math.ceil(drive.rest_left() / time.seconds(1, "days"))
    local difficulty = days_left + ship.planing
    log.say("Difficulty %d (%s left + Planing %d).", difficulty, words.count(days_left, "day"), ship.planing)
    time.pass(data.drives.tuning.hours, "hours", "tuning")

    local shifts = fate.roll("technical", difficulty, { Technical = input.technical }, input)
    local outcome, saved = fate.outcome(shifts), 0
    if outcome == "success" or outcome == "critical_success" then
      saved = data.drives.tuning.days_saved[outcome]
      state.rest_saved = state.rest_saved + saved
      local left = drive.rest_left() > 0 and time.describe(drive.rest_left()) .. " is left" or "it is over"
      log.say("The rest is cut by %s, and %s.", words.count(saved, "day"), left)
    else
      harm.damage_drive(1)
    end
    return { difficulty = difficulty, outcome = outcome, days_saved = saved }
  end,
}

local drive = require("lib.drive")
local faults = require("lib.faults")
local lists = require("lib.lists")

---@type Procedure
return {
  about = "Inspect the drive after a misjump, and find the fault behind it.",
  inputs = { { name = "hours", type = "number", min = 0, default = data.drive.inspection_hours } },
  run = function(input)
    faults.expect_ship()
    faults.work(input.hours)
    if not state.uninspected then
      log.say("There has been no misjump since the last inspection, and nothing new is found.")
      return { penalty = drive.misjump_counts() }
    end
    local name = dice.pick(lists.keys(data.faults), "fault")
    state.uninspected, state.faults[name] = false, true
    log.say("%s To mend that: %s.", data.faults[name].text, data.faults[name].remedy)
    log.say(drive.misjump_counts() and "The misjump still counts against the drive." or "The misjump no longer counts.")
    return { fault = name, penalty = drive.misjump_counts() }
  end,
}

local checks = require("lib.checks")
local faults = require("lib.faults")

---@type Procedure
return {
  about = "Spend a week reprogramming the jump governor. With --secret, the crew cannot be sure that it worked.",
  inputs = {
    faults.skill({ "computer", "engineering" }),
    { name = "intelligence", type = "integer", min = 0, about = "The programmer's score.", default = 7 },
  },
  run = function(input)
    local fault = data.faults.governor
    faults.expect("governor")
    faults.work(fault.reprogramming_hours)
    log.note("The task is fateful, hazardous and uncertain: a failure brings a bad mishap, and may pass for success.")
    return faults.attempt("governor", fault.difficulty, {
      skill = input.skill,
      Intelligence = checks.characteristic(input.intelligence),
    })
  end,
}

local checks = require("lib.checks")
local faults = require("lib.faults")

---@type Procedure
return {
  about = "Clean deposits out of the drive, once it is cool.",
  inputs = {
    faults.skill({ "engineering" }),
    { name = "dexterity", type = "integer", min = 0, about = "The engineer's score.", default = 7 },
  },
  run = function(input)
    local fault = data.faults.deposits
    faults.expect("deposits")
    if state.stage == "in jump" and time.since(state.voyage.entered, "hours", "aboard") <= fault.cooling_hours then
      run.refuse(
        "the drive is still hot",
        string.format("`wait` until the ship has been in jump space for over %s hours", fault.cooling_hours)
      )
    end
    faults.work(fault.hours)
    return faults.attempt("deposits", fault.difficulty, {
      Engineering = input.skill,
      Dexterity = checks.characteristic(input.dexterity),
    })
  end,
}

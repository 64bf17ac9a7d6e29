local faults = require("lib.faults")
local worlds = require("lib.worlds")
local yard = require("lib.yard")

---@type Procedure
return {
  about = "Replace bad crystals: with a yard's if there is one here, or else with spares.",
  inputs = { worlds.port_input },
  run = function(input)
    faults.expect("crystals")
    if yard.is_here(input.port) then
      run.step("buy_crystals", input)
    elseif ledger.balance("spare_crystals") < 1 then
      run.refuse("there is no yard here, and no spare crystals are aboard", "dock at a port of class A or B")
    end
    ledger.use("spare_crystals", 1, "crystals fitted")
    faults.work(data.faults.crystals.hours)
    return faults.mend("crystals")
  end,
}

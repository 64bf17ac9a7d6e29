local faults = require("lib.faults")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Buy a new jump governor at a port of class C or better.",
  inputs = { worlds.port_input, { name = "cost", type = "money", min = 0, default = data.faults.governor.price } },
  run = function(input)
    faults.expect("governor")
    voyage.expect_docked()
    if not worlds.services(input.port).repairs then
      run.refuse(
        "a class " .. input.port .. " port has no governor to sell",
        "go to one of class C or better, or `reprogram_governor`"
      )
    end
    ledger.pay("repairs", input.cost, "jump governor")
    faults.work(data.faults.governor.hours)
    return faults.mend("governor")
  end,
}

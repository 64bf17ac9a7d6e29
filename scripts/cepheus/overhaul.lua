local monthly = require("lib.monthly")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "The yearly overhaul at a yard. It spends what was set aside, and clears neglect.",
  inputs = { worlds.port_input, { name = "days", type = "number", min = 0, default = data.prices.overhaul_days } },
  run = function(input)
    voyage.expect_docked()
    if not worlds.services(input.port).overhauls then
      run.refuse("a class " .. input.port .. " port has no yard for an overhaul", "go to one of class A or B")
    end
    local fund = ledger.transfer(monthly.FUND, "expenses:maintenance", ledger.balance("cash", monthly.FUND), "overhaul")
    local arrears = ledger.pay("maintenance", state.arrears, "maintenance arrears")
    time.pass(input.days, "days", "overhaul")
    state.overhauled, state.months_skipped, state.arrears = time.stamp(), 0, 0
    return { cost = ledger.round(fund + arrears) }
  end,
}

local monthly = require("lib.monthly")

local MONTHLY_BILLS = { "life support", "maintenance", "mortgage", "salaries" }

---@type Procedure
return {
  about = "Fuel and mortgage a new campaign's ship.",
  step = true,
  inputs = {
    { name = "mortgaged", type = "boolean", default = true },
    { name = "payments_made", type = "integer", min = 0, max = data.prices.mortgage.payments, default = 0 },
    { name = "next_due", type = "date", about = "When the monthly bills next fall due.", optional = true },
    { name = "last_overhaul", type = "date", about = "Today, if not given.", optional = true },
    { name = "fuel", type = "number", min = 0, max = ship.tank, about = "Tons, refined.", default = ship.tank },
  },
  run = function(input)
    ledger.transfer("equity:opening", "assets:refined_fuel", input.fuel, "fuel aboard", "refined_fuel")
    state.docked, state.overhauled = time.stamp(), time.stamp(input.last_overhaul)
    state.payments_left = input.mortgaged and data.prices.mortgage.payments - input.payments_made or 0
    for _, bill in ipairs(input.next_due and MONTHLY_BILLS or {}) do
      bills.move(bill, input.next_due)
    end
    if state.payments_left == 0 then
      bills.stop("mortgage")
    else
      log.say("Mortgaged for %d more payments of %s.", state.payments_left, ledger.show(monthly.mortgage()))
    end
  end,
}

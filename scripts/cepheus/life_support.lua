local monthly = require("lib.monthly")

---@type Procedure
return {
  about = "The monthly bill for staterooms and low berths.",
  step = true,
  run = function()
    ledger.pay("life support", monthly.life_support())
  end,
}

local monthly = require("lib.monthly")

---@type Procedure
return {
  about = "The monthly bill for the mortgage.",
  step = true,
  run = function()
    if state.payments_left > 0 then
      ledger.pay("mortgage", monthly.mortgage())
      state.payments_left = state.payments_left - 1
    end
    if state.payments_left <= 0 then
      bills.stop("mortgage")
      log.note("The mortgage is paid off.")
    end
  end,
}

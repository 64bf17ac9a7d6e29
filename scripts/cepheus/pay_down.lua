local monthly = require("lib.monthly")

---@type Procedure
return {
  about = "Pay a fifth of the ship's price, to end the mortgage ten years sooner.",
  run = function()
    if state.payments_left <= 0 then
      run.refuse("the mortgage is paid off", "there is nothing left to pay")
    end
    ledger.pay("mortgage", monthly.financed() / 5, "a fifth of the ship")
    state.payments_left = math.max(0, state.payments_left - data.prices.mortgage.payments_per_fifth)
    return { payments_left = state.payments_left }
  end,
}

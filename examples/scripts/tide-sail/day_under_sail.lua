---@type Procedure
return {
  step = true,
  inputs = { { name = "tenths_left", default = 10 }, { name = "sailing", default = 0 } },
  run = function(input)
    local wind = dice.on(data.sail.wind, "wind", { sailing = input.sailing, ["torn sail"] = -state.tears })
    state.tears = state.tears + (wind.tears and 1 or 0)
    time.pass(1, "days", "under sail")
    ledger.pay("stores", data.sail.cost_per_day)
    local left = math.max(0, input.tenths_left - wind.tenths)
    return { tenths_left = left, done = left == 0 }
  end,
}

---@type Procedure
return {
  about = "Sail to another star, a day at a time, until it is reached or the stores run out.",
  inputs = {
    { name = "distance", type = "integer", min = 1, default = 1 },
    { name = "sailing", type = "integer", default = 0, about = "The sailing master's skill." },
  },
  run = function(input)
    local tenths_left = input.distance * 10
    for _ = 1, data.sail.stores_for_days do
      local wind = dice.on(data.sail.wind, "wind", { sailing = input.sailing, ["torn sail"] = -state.tears })
      if wind.tears then
        state.tears = state.tears + 1
      end
      time.pass(1, "days", "under sail")
      ledger.pay("stores", data.sail.cost_per_day)
      tenths_left = tenths_left - wind.tenths
      if tenths_left <= 0 then
        return { outcome = "landfall", arrived = true, tears = state.tears }
      end
    end
    return { outcome = "becalmed", arrived = false, tears = state.tears }
  end,
}

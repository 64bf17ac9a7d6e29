---@type Procedure
return {
  about = "Sail to another star, a day at a time, until it is reached or the stores run out.",
  inputs = {
    { name = "distance", type = "integer", min = 1, default = 1 },
    { name = "sailing", type = "integer", default = 0, about = "The sailing master's skill." },
  },
  run = function(input)
    local start = { tenths_left = input.distance * 10, sailing = input.sailing }
    local arrived = run.times(data.sail.stores_for_days, "day_under_sail", start).done
    return { outcome = arrived and "landfall" or "becalmed", arrived = arrived, tears = state.tears }
  end,
}

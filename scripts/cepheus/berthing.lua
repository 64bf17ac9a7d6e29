---@type Procedure
return {
  about = "What a stay in port costs.",
  quote = true,
  inputs = { { name = "days", type = "number", min = 0, about = "A started day counts.", default = 1 } },
  run = function(input)
    local rates = data.prices.berthing
    local later_days = math.max(0, math.ceil(input.days) - rates.days)
    return { cost = input.days > 0 and rates.fee + later_days * rates.daily_fee or 0 }
  end,
}

---@type Procedure
return {
  about = "Buy bulk life support, which `endurance` counts.",
  inputs = {
    { name = "tons", type = "number", min = 0, default = 1 },
    { name = "quality", choices = { "standard", "luxury" }, default = "standard" },
  },
  run = function(input)
    return run.step("buy", { goods = "supplies", tons = input.tons, price = data.prices.supplies[input.quality] })
  end,
}

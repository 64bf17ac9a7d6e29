local tariff = require("lib.tariff")

---@type Procedure
return {
  about = "Pay for travel on someone else's ship, or take the wages for working it.",
  inputs_from = "fares",
  inputs = {
    { name = "kilos", default = 0 },
    tariff.passage,
    { name = "people", type = "integer", min = 0, default = 1 },
    { name = "jumps", type = "integer", min = 1, about = "How many the voyage takes.", default = 1 },
  },
  run = function(input)
    local fares = input.people * tariff.fare(input.passage, input.distance, input.jumps)
    if fares < 0 then
      ledger.earn("wages", -fares, "working passage")
    else
      ledger.pay("fares", fares, input.passage .. " passage")
    end
    local freight = ledger.pay("freight", tariff.freight(input.kilos, input.distance), "cargo")
    if input.passage ~= data.prices.frozen then
      local saves = input.jumps * (fares < 0 and data.courses.week * settings.watches_per_day or 1)
      log.note("Each traveller risks fatigue on the way: `fatigue saves=%d will=BONUS`.", saves)
    end
    return { cost = fares + freight }
  end,
}

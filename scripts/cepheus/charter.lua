local loads = require("lib.loads")

---@type Procedure
return {
  about = "Hire the ship out, or one of its craft. The owner still pays the crew and overheads.",
  inputs = {
    { name = "weeks", type = "number", min = 0, default = data.trade.charter.weeks },
    { name = "high_berths", type = "integer", min = 0, default = loads.rooms_for_sale },
    {
      name = "craft_tons",
      type = "number",
      min = 0,
      about = "Hire out a craft of this size instead.",
      optional = true,
    },
    {
      name = "hours",
      type = "number",
      min = 0,
      about = "For a craft.",
      default = data.trade.charter.craft_least_hours,
    },
  },
  run = function(input)
    local rates = data.trade.charter
    local period = ship.hold * rates.hold_ton + input.high_berths * rates.high_berth + ship.low_berths * rates.low_berth
    local price = period * math.ceil(input.weeks / rates.weeks)
    if input.craft_tons then
      price = input.craft_tons * rates.craft_ton_hour * math.max(input.hours, rates.craft_least_hours)
    end
    return { price = ledger.earn("charter", price) }
  end,
}

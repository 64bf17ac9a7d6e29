local course = require("lib.course")
local lists = require("lib.lists")
local tariff = require("lib.tariff")

---@type Procedure
return {
  about = "What each kind of passage, and cargo, costs over a distance.",
  quote = true,
  inputs = {
    course.to,
    { name = "distance", type = "number", min = 0, about = "Hexes flown.", default = course.distance },
    { name = "kilos", type = "number", min = 0, about = "Of cargo.", default = data.prices.cargo.kilos },
  },
  run = function(input)
    local prices = { cargo = tariff.freight(input.kilos, input.distance) }
    for passage in pairs(data.prices.fares) do
      prices[passage] = tariff.fare(passage, input.distance, 0)
    end
    local wages = lists.join(lists.keys(data.prices.wages), function(passage)
      return passage .. " " .. ledger.show(data.prices.wages[passage])
    end)
    log.say("Working a passage earns, for each jump: %s.", wages)
    return prices
  end,
}

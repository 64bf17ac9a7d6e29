local lists = require("lib.lists")
local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "Pay for a new fitting, such as a stateroom or fuel scoops.",
  inputs = {
    { name = "item", choices = lists.keys(data.prices.fittings) },
    { name = "count", type = "integer", min = 1, default = 1 },
  },
  run = function(input)
    voyage.expect_docked()
    local fitting = data.prices.fittings[input.item]
    local cost = ledger.pay("fittings", fitting.cost * input.count, input.item)
    log.note("Now change ship.ron, for each one: %s.", fitting.change)
    return { cost = cost }
  end,
}

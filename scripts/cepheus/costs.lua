local crew = require("lib.crew")
local monthly = require("lib.monthly")

---@type Procedure
return {
  about = "What a month costs, before fuel and port fees.",
  quote = true,
  run = function()
    local costs = {
      mortgage = monthly.mortgage(),
      salaries = ledger.round(crew.wages()),
      life_support = ledger.round(monthly.life_support()),
      maintenance = monthly.maintenance(),
    }
    costs.total = ledger.round(costs.mortgage + costs.salaries + costs.life_support + costs.maintenance)
    return costs
  end,
}

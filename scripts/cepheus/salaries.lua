local crew = require("lib.crew")

---@type Procedure
return {
  about = "The monthly bill for the crew. Their keep comes out of life support, not their pay.",
  step = true,
  run = function()
    ledger.pay("salaries", crew.wages())
    for _, person in ipairs(ship.crew) do
      if person.profit_share > 0 then
        log.note("%s is due %s%% of the month's profit.", person.name, person.profit_share)
      end
    end
  end,
}

local damage = require("lib.damage")

---@type Procedure
return {
  run = function()
    local prices = data.prices
    local fuel = ledger.balance("refined_fuel") * prices.refined_fuel
      + ledger.balance("unrefined_fuel") * prices.unrefined_fuel
    local hull = damage.destroyed() and 0 or ship.price - damage.total() * prices.repair.cost
    local daily = run.step("costs").total * time.seconds(1, "days") / time.seconds(1, "months")
    return { worth = fuel + hull, daily_overheads = daily }
  end,
}

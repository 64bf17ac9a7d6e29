local harm = require("lib.harm")

---@type Procedure
return {
  run = function()
    local worth = ledger.balance("shards") * data.prices.shard
    for _, shifts in pairs(harm.repairs()) do
      worth = worth - shifts * data.prices.repair.cost
    end
    return { worth = worth, daily_overheads = data.prices.daily_overheads }
  end,
}

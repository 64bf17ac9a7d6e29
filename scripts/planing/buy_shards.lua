local drive = require("lib.drive")
local passage = require("lib.passage")

---@type Procedure
return {
  about = "Buy shards for a Utopia Drive.",
  inputs = {
    {
      name = "count",
      type = "integer",
      min = 1,
      about = "Enough for one jump, if not given.",
      default = function()
        return math.max(1, drive.shards())
      end,
    },
    { name = "price", type = "money", min = 0, about = "For each.", default = data.prices.shard },
  },
  run = function(input)
    passage.expect_normal_space()
    ledger.stock("shards", input.count, "taken aboard")
    return { cost = ledger.pay("fuel", input.count * input.price, "shards") }
  end,
}

local drive = require("lib.drive")

---@type Procedure
return {
  about = "Give a new campaign its fate points and shards.",
  step = true,
  inputs = {
    { name = "fate_points", type = "integer", min = 0, default = ship.refresh },
    {
      name = "shards",
      type = "integer",
      min = 0,
      default = function()
        return math.max(0, drive.shards() * data.start.jumps_of_shards)
      end,
    },
  },
  run = function(input)
    ledger.transfer("equity:opening", "assets:fate_points", input.fate_points, "fate points", "fate_points")
    ledger.transfer("equity:opening", "assets:shards", input.shards, "shards aboard", "shards")
  end,
}

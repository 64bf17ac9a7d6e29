local readying = require("lib.readying")

-- A failed jump counts as a risk even where it arrives. Days for resting the drive are not counted.
---@type Procedure
return {
  run = function(input)
    readying.buy_shards()
    local outcome = run.step("trip", { distance = input.distance }).outcome
    return { arrived = outcome == "success" or outcome == "critical_success" }
  end,
}

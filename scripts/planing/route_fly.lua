local readying = require("lib.readying")

---@type Procedure
return {
  run = function(input)
    readying.buy_shards()
    local result = run.step("trip", { to = input.to })
    result.go_on = result.outcome == "success" or result.outcome == "critical_success"
    return result
  end,
}

local hyperfuel = require("lib.hyperfuel")

-- Its risk includes a check that fails and leaves the ship where it is.
---@type Procedure
return {
  run = function(input)
    local aboard = hyperfuel.aboard()
    ledger.stock("hyperfuel", input.distance)
    local arrived = run.step("trip", { distance = input.distance }).arrived
    ledger.stock("hyperfuel", aboard - hyperfuel.aboard())
    return { arrived = arrived }
  end,
}

local hyperfuel = require("lib.hyperfuel")

-- These rules have no damage to the ship, and no running costs but fuel.
---@type Procedure
return {
  run = function()
    return { worth = hyperfuel.price(hyperfuel.aboard()), daily_overheads = 0 }
  end,
}

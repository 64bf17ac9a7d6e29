local hyperfuel = require("lib.hyperfuel")

-- Every system sells fuel.
---@type Procedure
return {
  run = function()
    return { { name = "buy fuel", price = hyperfuel.price(1) } }
  end,
}

local hyperfuel = require("lib.hyperfuel")

---@type Procedure
return {
  about = "Fuel a new campaign's ship.",
  step = true,
  inputs = {
    {
      name = "fuel",
      type = "number",
      min = 0,
      max = hyperfuel.capacity(),
      about = "The hexes that it is good for.",
      default = hyperfuel.capacity(),
    },
  },
  run = function(input)
    ledger.transfer("equity:opening", "assets:hyperfuel", input.fuel, "fuel aboard", "hyperfuel")
  end,
}

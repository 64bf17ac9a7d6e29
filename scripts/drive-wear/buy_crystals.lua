local faults = require("lib.faults")
local worlds = require("lib.worlds")
local yard = require("lib.yard")

---@type Procedure
return {
  about = "Buy a spare set of drive crystals at a yard.",
  inputs = { worlds.port_input },
  run = function(input)
    yard.expect(input.port)
    local set = faults.crystals()
    ledger.pay("repairs", set.cost, "drive crystals")
    ledger.stock("spare_crystals", 1, "drive crystals")
    log.say("A set for this drive takes up %g litres, and weighs %g tonnes.", set.litres, set.tonnes)
    return set
  end,
}

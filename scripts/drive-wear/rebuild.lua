local drive = require("lib.drive")
local yard = require("lib.yard")

---@type Procedure
return {
  about = "Rebuild the jump drive at a yard, with an overhaul. Its years are wiped out, but each rebuild is wear.",
  inputs = yard.inputs(data.drive.rebuild),
  run = function(input)
    yard.expect(input.port)
    local cost = ledger.pay("repairs", input.cost, "drive rebuild")
    drive.renew()
    state.rebuilds = state.rebuilds + 1
    local overhaul = run.step("overhaul", input)
    return { cost = ledger.round(cost + overhaul.cost), wear = overhaul.wear }
  end,
}

local drive = require("lib.drive")
local yard = require("lib.yard")

---@type Procedure
return {
  about = "Fit a new jump drive at a yard, with an overhaul. It has no wear at all.",
  inputs = yard.inputs(data.drive.replacement),
  run = function(input)
    yard.expect(input.port)
    local cost = ledger.pay("fittings", input.cost, "new jump drive")
    drive.renew()
    state.rebuilds = 0
    local overhaul = run.step("overhaul", input)
    return { cost = ledger.round(cost + overhaul.cost), wear = overhaul.wear }
  end,
}

local yard = require("lib.yard")

---@type Procedure
return {
  about = "Rebuild the jump drive at a yard, with an overhaul. Its years are wiped out, but each rebuild is wear.",
  inputs = yard.inputs(data.drive.rebuild),
  run = function(input)
    return yard.renew_drive(input, { kind = "repairs", memo = "drive rebuild", rebuilds = state.rebuilds + 1 })
  end,
}

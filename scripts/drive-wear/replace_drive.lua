local yard = require("lib.yard")

---@type Procedure
return {
  about = "Fit a new jump drive at a yard, with an overhaul. It has no wear at all.",
  inputs = yard.inputs(data.drive.replacement),
  run = function(input)
    return yard.renew_drive(input, { kind = "fittings", memo = "new jump drive", rebuilds = 0 })
  end,
}

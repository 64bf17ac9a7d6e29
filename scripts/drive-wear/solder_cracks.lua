local faults = require("lib.faults")
local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "Solder hairline cracks in the hull grid, on a spacewalk.",
  inputs = { { name = "workers", type = "integer", min = 1, about = "How many share the work.", default = 1 } },
  run = function(input)
    local fault = data.faults.cracks
    voyage.expect_normal_space()
    faults.expect("cracks")
    local man_hours = dice.roll(fault.man_hours, "cracks") * math.ceil(ship.tons / fault.per_tons)
    log.note("This hull takes %d man-hours outside, in vacuum suits and with lanthanum solder.", man_hours)
    faults.work(man_hours / input.workers)
    return { mended = faults.mend("cracks").mended, man_hours = man_hours }
  end,
}

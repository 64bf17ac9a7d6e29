local damage = require("lib.damage")
local faults = require("lib.faults")

---@type Procedure
return {
  run = function(input, base)
    local appraisal = base(input)
    if not damage.destroyed() then
      local sets = ledger.balance("spare_crystals") - (state.faults.crystals and 1 or 0)
      appraisal.worth = appraisal.worth + sets * faults.crystals().cost
    end
    return appraisal
  end,
}

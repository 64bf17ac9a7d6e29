local damage = require("lib.damage")
local monthly = require("lib.monthly")

---@type Procedure
return {
  about = "The monthly bill for maintenance, which is set aside for the next overhaul.",
  step = true,
  run = function()
    local is_skipped = state.months_to_skip > 0
    if is_skipped then
      state.months_to_skip = state.months_to_skip - 1
      state.arrears = ledger.round(state.arrears + monthly.maintenance())
    else
      ledger.transfer("assets:cash", monthly.FUND, monthly.maintenance(), "maintenance")
    end
    local is_overdue = state.overhauled and time.since(state.overhauled, "years") > 1
    if (is_skipped or is_overdue) and not damage.destroyed() then
      state.months_skipped = state.months_skipped + 1
      log.warn(is_skipped and "Maintenance is skipped." or "The yearly overhaul is overdue.")
      run.step("neglect", { months = state.months_skipped })
    end
  end,
}

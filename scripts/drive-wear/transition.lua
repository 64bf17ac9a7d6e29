local checks = require("lib.checks")
local mishaps = require("lib.mishaps")

-- The fate holds only what `transit` and `emerge` need, which keeps the odds quick.
---@type Procedure
return {
  run = function(input)
    run.step("hazards", input)
    if input.drive_hits > 0 then
      log.note("Minor damage also lowers the drive's performance, by as much as the game master says.")
    end
    local modifiers = data.misjump.modifiers
    dice.modify("adjusted wear", input.fuel == "unrefined" and modifiers.unrefined_fuel or 0, "unrefined fuel")
    dice.modify("adjusted wear", input.plot_age * modifiers.per_stale_month, "stale plot")
    local check = run.step("misjump_check", {
      astrogation = data.tasks.levels[input.plot_level],
      engineering = data.tasks.levels[checks.level(input.power_effect)],
      diameters = input.diameters,
    })
    if check.outcome == "none" then
      return { outcome = "accurate" }
    end

    if not mishaps.named(check.outcome).fatal then
      state.uninspected = true
      log.note("This misjump counts against later jumps until the crew can `inspect` the drive.")
    end
    local effect = check.secondary and dice.lookup(data.secondary.effects, check.secondary) or {}
    local oddity = mishaps.oddity(check.oddity) or {}
    return { outcome = check.outcome, outside = effect.outside, hours_off = oddity.hours }
  end,
}

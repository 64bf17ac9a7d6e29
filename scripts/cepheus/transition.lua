local checks = require("lib.checks")

-- What this returns is the jump's fate, which `transit` and `emerge` then play out.
---@type Procedure
return {
  about = "The roll that decides how a jump goes.",
  step = true,
  inputs = {
    { name = "plot_level", type = "text", about = "How the plot's check went.", default = "success" },
    { name = "power_effect", type = "integer", about = "The Effect of the engineer's check.", default = 0 },
    { name = "fuel", choices = { "refined", "unrefined" }, default = "refined" },
    { name = "diameters", type = "number", default = data.jump.safe_diameters },
    { name = "plot_age", type = "integer", default = 0 },
    { name = "drive_hits", type = "integer", default = 0 },
  },
  run = function(input)
    run.step("hazards", input)
    if not checks.passed(input.plot_level) then
      log.say("The plot is bad, so the ship misjumps with no roll.")
      return { outcome = "misjump" }
    end
    local modifiers = data.jump.modifiers
    return {
      outcome = dice.on(data.jump.outcome, "jump", {
        ["engineer's Effect"] = input.power_effect,
        ["stale plot"] = modifiers.per_stale_month * input.plot_age,
        ["drive damage"] = modifiers.per_drive_hit * input.drive_hits,
        ["unrefined fuel"] = input.fuel == "unrefined" and modifiers.unrefined_fuel or 0,
        ["inside the limit"] = input.diameters < data.jump.safe_diameters and modifiers.inside_limit or 0,
      }),
    }
  end,
}

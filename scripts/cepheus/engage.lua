---@type Procedure
return {
  about = "Power the drive and fire it.",
  step = true,
  inputs_from = "transition",
  inputs = { { name = "engineering", type = "integer", default = 0 } },
  run = function(input)
    return run.step("transition", {
      plot_level = input.plot_level,
      power_effect = run.step("power", input).effect,
      fuel = input.fuel,
      diameters = input.diameters,
      plot_age = input.plot_age,
      drive_hits = input.drive_hits,
    })
  end,
}

---@type Procedure
return {
  about = "A run of saves against hyperspace fatigue, recorded for nobody. `jump` makes those of everyone aboard.",
  inputs_from = "fatigue_save",
  inputs = { { name = "saves", type = "integer", min = 0, default = 1 } },
  run = function(input)
    return { level = run.times(input.saves, "fatigue_save", input).level }
  end,
}

local harm = require("lib.harm")

---@type Procedure
return {
  about = "Harm the ship, as a discharge or an attack may.",
  inputs = {
    { name = "shifts", type = "integer", min = 1, default = 1 },
    {
      name = "as",
      choices = { "stress", "consequence", "drive" },
      about = "Stress spills into consequences when the boxes are full.",
      default = "stress",
    },
  },
  run = function(input)
    local take = { stress = harm.stress, consequence = harm.consequence, drive = harm.damage_drive }
    take[input.as](input.shifts)
    return { taken_out = state.taken_out }
  end,
}

local damage = require("lib.damage")

---@type Procedure
return {
  about = "Roll for the harm that skipped maintenance does.",
  inputs = {
    {
      name = "months",
      type = "integer",
      min = 0,
      about = "Months skipped.",
      default = function()
        return math.max(1, state.months_skipped)
      end,
    },
  },
  run = function(input)
    if dice.on(data.damage.neglect, "neglect", { ["months skipped"] = input.months }) == "no harm" then
      return { hits = 0 }
    end
    local system = dice.pick(damage.fitted(), "failing system")
    local hits = dice.on(data.damage.neglect_hits, "neglect hits")
    for _ = 1, hits do
      run.step("hit", { system = system })
    end
    return { hits = hits }
  end,
}

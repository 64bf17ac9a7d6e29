local damage = require("lib.damage")

---@type Procedure
return {
  about = "The hit that a failed jump does to the ship.",
  step = true,
  inputs = { { name = "column", choices = { "internal", "external" }, default = settings.critical_hit_column } },
  run = function(input)
    local column = damage.hits("hull") < damage.limit("hull") and input.column or "internal"
    run.step("hit", { system = dice.on(data.damage[column], "critical hit") })
  end,
}

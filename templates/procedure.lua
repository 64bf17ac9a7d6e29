-- Play it with `jumptape run $NAME`, and see its odds with `jumptape odds $NAME`.
---@type Procedure
return {
  about = "Try each day until it works.",
  inputs = {
    { name = "skill", type = "integer", default = 0, about = "Added to each roll." },
  },
  run = function(input)
    for day = 1, 7 do
      time.pass(1, "days")
      if dice.succeeds("2d6", 8, "$NAME", { skill = input.skill }) then
        -- `odds` gives the chance of each value of each field.
        return { outcome = "success", days = day }
      end
    end
    return { outcome = "failure", days = 7 }
  end,
}

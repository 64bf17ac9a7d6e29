-- A route's days, cost and risk are the exact odds of this.
---@type Procedure
return {
  about = "For routes: one leg between ordinary worlds, with fuel already paid for.",
  step = true,
  quote = true,
  inputs = {
    { name = "distance", type = "integer", min = 1, default = 1 },
    { name = "grade", type = "text", about = "The worst grade of fuel that it burns.", optional = true },
  },
  run = function(input)
    return { arrived = run.step("jump", { distance = input.distance }).arrived }
  end,
}

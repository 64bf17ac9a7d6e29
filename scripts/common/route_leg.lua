local course = require("lib.course")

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
    local inputs = run.takes("jump", "distance") and { distance = input.distance } or {}
    local result = run.step("jump", inputs)
    return { arrived = course.has_arrived(result) }
  end,
}

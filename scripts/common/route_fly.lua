local course = require("lib.course")

---@type Procedure
return {
  about = "For routes: fly one leg. The route is flown on for as long as this returns go_on.",
  step = true,
  inputs = {
    course.to,
    { name = "refuel", type = "text", about = "The name of one of `route_stop`'s offers.", optional = true },
  },
  run = function(input)
    local result = run.step("jump", { to = input.to })
    result.go_on = result.arrived
    return result
  end,
}

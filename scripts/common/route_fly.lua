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
    local takes_destination, inputs = run.takes("jump", "to"), {}
    if takes_destination then
      inputs.to = input.to
    elseif run.takes("jump", "distance") then
      inputs.distance = course.distance(input)
    end
    local result = run.step("jump", inputs)
    local arrived = course.has_arrived(result)
    -- A jump that is not told where it is going cannot move the ship there.
    if arrived and not takes_destination then
      state.place = input.to or course.UNNAMED
    end
    result.go_on = arrived
    return result
  end,
}

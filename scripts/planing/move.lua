local course = require("lib.course")
local plan = require("lib.plan")

---@type Procedure
return {
  run = function(input, base)
    plan.lose_calculation("the ship has moved")
    -- Moving from an unnamed system gives it its name, so what lies in it comes along.
    for _, marks in ipairs({ state.wakes, state.discharges, state.situation }) do
      for _, mark in ipairs(marks) do
        if mark.place == course.UNNAMED and state.place == course.UNNAMED then
          mark.place = input.to
        end
      end
    end
    base(input)
    state.passage = nil
  end,
}

local course = require("lib.course")
local minds = require("lib.minds")

---@type Procedure
return {
  about = "How a fumbled jump goes wrong.",
  step = true,
  inputs = {
    minds.navigator,
    course.to,
    {
      name = "days_late",
      type = "number",
      about = "For an arrival at the wrong time; below 0 is early.",
      ask = "The ship arrives at the wrong time. How many days late (below 0 for early)?",
      default = 0,
    },
  },
  run = function(input)
    local misfire = dice.on(data.fumbles.misfire, "misfire")
    if misfire == "forgetting" then
      run.aside("forget", { navigator = input.navigator, to = input.to })
      return { misfire = misfire }
    end
    log.say("The misfire drags the ship into hyperspace.")
    if misfire ~= "wrong time" then
      return { misfire = misfire }
    elseif input.days_late == 0 then
      log.note("The Judge picks the time of arrival. Set it afterwards with `correct figure=date to=DATE`.")
    end
    return { misfire = misfire, days_late = input.days_late }
  end,
}

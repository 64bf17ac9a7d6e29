---@type Procedure
return {
  about = "The encounters and fatigue of some days in hyperspace.",
  step = true,
  inputs = {
    { name = "first", type = "integer", min = 1, default = 1 },
    { name = "last", type = "integer", min = 0, default = data.courses.week },
    { name = "days", type = "number", min = 0, about = "The whole jump's length.", default = data.courses.week },
    { name = "dangerous", type = "boolean", about = "Whether a misfire made it so.", default = false },
    { name = "met", type = "boolean", about = "Whether there has been an encounter.", default = false },
    { name = "halt", type = "boolean", about = "Whether to stop at an encounter.", default = false },
  },
  run = function(input)
    local met = input.met
    local rolls = input.dangerous and data.encounters.dangerous_rolls_a_day or data.encounters.rolls_a_day
    for day = input.first, input.last do
      log.say("Day %d", day)
      run.aside("watches", { day = day, days_ahead = day - input.first + 1 })
      local today = false
      for _ = 1, rolls do
        today = run.step("encounter", { met = today }).met
      end
      if input.dangerous and day >= input.days and not (met or today) then
        today = run.step("encounter", { certain = true }).met
      end
      met = met or today
      if today and input.halt then
        return { met = true, halted = day }
      end
    end
    return { met = met }
  end,
}

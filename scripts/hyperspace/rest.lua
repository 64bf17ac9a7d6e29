local minds = require("lib.minds")
local people = require("lib.people")
local strain = require("lib.strain")
local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "What time that has just passed in real space does for those aboard.",
  step = true,
  inputs = { { name = "seconds", type = "number", min = 0, default = time.seconds(1, "days") } },
  run = function(input)
    local day, before = time.seconds(1, "days"), state.stay
    state.stay = before + input.seconds
    local days = math.floor(state.stay / day) - math.floor(before / day)
    strain.wear_off(0)
    for _, person in ipairs(days > 0 and strain.sufferers() or {}) do
      local level = strain.level(person.name)
      local save = { who = person.name, level = level, fortitude = people.figure(person, "fortitude") }
      strain.set(person.name, run.times(days, "recovery_save", save).level)
      if strain.level(person.name) < level then
        log.say("%s's fatigue is down to %d.", person.name, strain.level(person.name))
      end
    end
    if state.stay >= time.seconds(data.astrogation.expert_years, "years") and not whereabouts.adrift() then
      for _, navigator in ipairs(people.navigators()) do
        minds.learn(navigator, state.place, "expert")
      end
    end
  end,
}

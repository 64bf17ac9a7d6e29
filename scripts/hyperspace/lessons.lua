local minds = require("lib.minds")
local people = require("lib.people")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "What the Navigators aboard learn by arriving in this system.",
  step = true,
  inputs = {
    { name = "navigator", type = "text", about = "Who found the way, if anyone did.", optional = true },
    { name = "home", type = "boolean", about = "Whether the jump makes it a home.", default = false },
  },
  run = function(input)
    local lead = people.find(input.navigator)
    local die = data.astrogation.die
    local expert = lead and die[minds.familiarity(lead, state.place)] >= die.expert
    if lead then
      minds.learn(lead, state.place, input.home and "home" or "charted")
    end
    for _, pupil in ipairs(people.navigators()) do
      if strain.can_act(pupil.name) then
        minds.learn(pupil, state.place, expert and "tutored" or "passenger")
      end
    end
  end,
}

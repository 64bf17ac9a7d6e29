local minds = require("lib.minds")
local people = require("lib.people")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "The fatigue saves that a navigation roll costs the Navigator, and those who are learning the route.",
  step = true,
  inputs = { minds.navigator_aboard },
  run = function(input)
    local lead = assert(people.find(input.navigator))
    if strain.felt(lead.name) >= data.fatigue.fugue_level then
      run.step("fugue", { who = lead.name })
    end
    strain.save(lead, 1)
    for _, pupil in ipairs(people.navigators()) do
      if pupil.name ~= lead.name and strain.can_act(pupil.name) then
        strain.save(pupil, 1)
      end
    end
  end,
}

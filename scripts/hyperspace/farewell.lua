local strain = require("lib.strain")

---@type Procedure
return {
  about = "Stop keeping track of a passenger who has left.",
  step = true,
  inputs = { { name = "who", type = "text", default = "A passenger" } },
  run = function(input)
    local name = input.who
    if strain.level(name) > 0 then
      log.note("Leaving with fatigue: %s.", strain.describe(name))
    end
    state.fatigue_levels[name], state.masked[name], state.corruptions[name] = nil, nil, nil
  end,
}

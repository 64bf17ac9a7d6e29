local people = require("lib.people")

local DEAD = #data.fatigue.levels

---@type Procedure
return {
  about = "One Will save against hyperspace fatigue.",
  step = true,
  inputs = {
    { name = "will", type = "integer", about = "The Will save bonus.", default = 0 },
    { name = "level", type = "integer", min = 0, max = DEAD, about = "Fatigue at the start.", default = 0 },
    { name = "prescience", type = "integer", min = 0, about = "The sides of the die; 0 for none.", default = 0 },
    { name = "who", type = "text", about = "A name for the working.", optional = true },
  },
  run = function(input)
    local save, level = data.fatigue.save, input.level
    local roll = input.prescience > 0 and save.dice .. " + 1d" .. input.prescience or save.dice
    if level < DEAD and not dice.succeeds(roll, save.dc, people.label("fatigue", input.who), { Will = input.will }) then
      level = level + 1
    end
    return { level = level, done = level == DEAD }
  end,
}

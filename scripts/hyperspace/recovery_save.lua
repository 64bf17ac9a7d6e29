local people = require("lib.people")

local DEAD = #data.fatigue.levels

---@type Procedure
return {
  about = "One day's Fortitude save to lose a level of fatigue.",
  step = true,
  inputs = {
    { name = "fortitude", type = "integer", about = "The Fortitude save bonus.", default = 0 },
    { name = "level", type = "integer", min = 1, max = DEAD - 1, about = "Fatigue at the start.", default = 1 },
    { name = "who", type = "text", about = "A name for the working.", optional = true },
  },
  run = function(input)
    local save, label = data.fatigue.recovery, people.label("recovery", input.who)
    local level = input.level - (dice.succeeds(save.dice, save.dc, label, { Fortitude = input.fortitude }) and 1 or 0)
    return { level = level, done = level == 0 }
  end,
}

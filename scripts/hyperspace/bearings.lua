local lists = require("lib.lists")

---@type Procedure
return {
  about = "Where on the hyperlimit a rough course comes out.",
  step = true,
  inputs = { { name = "kind", choices = lists.keys(data.courses.kinds), about = "The course.", default = "late" } },
  run = function(input)
    local angle = data.courses.angle
    for _, name in ipairs(data.courses.kinds[input.kind].angles or {}) do
      log.say("Its %s is %d°.", name, dice.roll(angle.dice, name) * angle.degrees % 360)
    end
  end,
}

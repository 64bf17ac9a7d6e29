local course = require("lib.course")
local minds = require("lib.minds")

---@type Procedure
return {
  about = "A Navigator forgets things about a system, and rolls a smaller die for it from now on.",
  step = true,
  inputs = { minds.navigator_aboard, course.to },
  run = function(input)
    local name = input.navigator
    if not input.to then
      return log.note("%s is at −1d for this system from now on. Record it with `forget to=NAME`.", name)
    end
    local forgotten = minds.open(name).forgotten
    forgotten[input.to] = (forgotten[input.to] or 0) + 1
    log.note("%s is at −%dd to reach %s from now on.", name, forgotten[input.to], map.name(input.to))
  end,
}

local minds = require("lib.minds")

---@type Procedure
return {
  about = "What a plain failure does to a Navigator who is unstuck in time.",
  step = true,
  inputs = { minds.navigator_aboard },
  run = function(input)
    local name = input.navigator
    if minds.of(name).unstuck == 0 then
      return { years = 0 }
    end
    local mind = minds.open(name)
    local years = dice.roll("1d" .. mind.unstuck, "ageing")
    local way = dice.pick({ "older", "younger" }, "older or younger")
    log.note("%s becomes %d %s %s.", name, years, years == 1 and "year" or "years", way)
    years = way == "older" and years or -years
    mind.aged = mind.aged + years
    return { years = years }
  end,
}

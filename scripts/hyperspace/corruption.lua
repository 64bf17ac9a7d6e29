local course = require("lib.course")
local minds = require("lib.minds")
local strain = require("lib.strain")

---@type Procedure
return {
  about = "Give a Navigator a lasting corruption.",
  inputs = { minds.navigator_aboard, course.to },
  run = function(input)
    local name = input.navigator
    local row = dice.on(data.fumbles.corruption, "corruption")
    if row.mental then
      strain.corrupt_mind(name)
    elseif row.attunes then
      local mind = minds.open(name)
      mind.attuned_to, mind.attunement = mind.attuned_to or input.to or course.UNNAMED, mind.attunement + 1
      log.note(
        "%s has +%d to reach %s, but fumbles on a natural 1 to %d unless the trip is to or from a home.",
        name,
        mind.attunement,
        map.name(mind.attuned_to),
        1 + mind.attunement
      )
    elseif row.unstuck then
      local mind = minds.open(name)
      mind.unstuck = math.max(mind.unstuck, row.unstuck)
      log.note("Each plain failure now makes %s 1d%d years older or younger.", name, mind.unstuck)
    else
      strain.scar(name, row.name)
      log.note("%s is changed: %s.", name, row.text or row.name)
    end
    return { corruption = row.name }
  end,
}

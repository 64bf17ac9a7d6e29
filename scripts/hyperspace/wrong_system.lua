local course = require("lib.course")

---@type Procedure
return {
  about = "The nearest other system to a place, where a misfire leads.",
  step = true,
  inputs = { { name = "near", type = "text", default = course.UNNAMED } },
  run = function(input)
    if map.charted(input.near) == nil then
      log.note("This is the wrong system. Name it with `move to=NAME`.")
      return { place = "a system next to " .. input.near }
    end
    local worlds, nearest = map.near(input.near, data.fumbles.wrong_system_within), {}
    for _, world in ipairs(worlds) do
      if world.distance == worlds[1].distance then
        table.insert(nearest, world.place)
      end
    end
    if #nearest == 0 then
      log.note("The map has no other system near there, so this is an uncharted one.")
      return { place = course.astray(input.near, dice.roll("1d6", "wrong system"), 1) }
    end
    return { place = dice.pick(nearest, "wrong system") }
  end,
}

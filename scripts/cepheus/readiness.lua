local damage = require("lib.damage")
local plots = require("lib.plots")
local tanks = require("lib.tanks")
local voyage = require("lib.voyage")

---@type Procedure
return {
  about = "Refuse a jump that the ship cannot make.",
  step = true,
  inputs = {
    { name = "distance", type = "number", default = 1 },
    { name = "drive_hits", type = "integer", default = 0 },
  },
  run = function(input)
    voyage.expect_normal_space()
    plots.expect_in_range(input.distance)
    for _, system in ipairs(damage.fitted()) do
      local row = damage.row(system, system == "jump_drive" and input.drive_hits or damage.hits(system))
      if row.no_jump then
        run.refuse(
          string.format("the ship cannot jump: its %s is %s", damage.name(system), row.effect),
          "`repair` it at a port of class C or better"
        )
      end
    end
    local needed = tanks.needed_for(input.distance)
    if tanks.aboard() < needed then
      run.refuse(
        string.format("too little fuel: the jump needs %s tons, and the tanks hold %s", needed, tanks.aboard()),
        needed > ship.tank and "they are too small for it; make a shorter jump, or change `tank` in ship.ron"
          or "`refuel`, `skim` or `take_water` first"
      )
    elseif tanks.aboard() < needed + ship.plant_fuel then
      log.warn("The jump leaves less than a week's fuel for the power plant.")
    end
    if input.distance < 1 then
      log.say("A jump within the system counts as jump-1. It pays when flying would take over a week.")
    end
  end,
}

local MINUTE, HOUR, DAY = 60, 3600, 86400
local PLANING_2 = { ["ship.planing"] = 2, ["ship.scale"] = 0 }

local function jump(inputs, systems)
  return test.run("jump", inputs or {}, { dice = { jump = "0 0 0 0", systems = systems } })
end

local function spend_the_drive()
  test.start(PLANING_2)
  jump()
  jump()
end

return {
  ["T-37 the cooldown is 8 minutes from the exit"] = function()
    test.start(PLANING_2)
    test.equal(jump().elapsed, 2 * DAY)
    test.equal(jump().elapsed, 2 * DAY + 8 * MINUTE)
  end,

  ["T-37 going after 3 minutes is an attack of 5"] = function()
    test.start(PLANING_2)
    jump()
    test.run("wait", { ["for"] = "3 minutes" })
    local ran = jump({ on_hot_drive = "risk" }, "0 0 0 0")
    test.contains(ran.text, "attack Systems at 5")
    test.equal({ ran.state.drive_damage, ran.result.arrived, ran.elapsed }, { 2, true, 2 * DAY })
  end,

  ["PL-28 a Broken drive goes nowhere"] = function()
    jump()
    local ran = test.run("jump", { on_hot_drive = "risk" }, { dice = "0 0 0 0" })
    test.equal({ ran.result.effect, ran.result.arrived, ran.elapsed }, { "broken_drive", false, 0 })
    test.contains(test.refused("jump"), "Broken")
  end,

  ["PL-27 an attack that is resisted does no harm"] = function()
    jump()
    test.run("wait", { ["for"] = "5 minutes" })
    test.equal(jump({ on_hot_drive = "risk" }, "0 0 0 0").state.drive_damage, 0)
  end,

  ["T-37 two jumps, then two days' rest"] = function()
    spend_the_drive()
    test.contains(test.refused("jump"), "needs 2d more rest")
    test.run("wait", { days = 1 })
    test.equal(test.run("rest").elapsed, DAY)
    test.equal(jump().state.jumps_made, 1)
  end,

  ["PL-A21 idle days reset the count before the maximum, and fewer do not"] = function()
    jump()
    test.run("wait", { days = 3 })
    test.equal(jump().state.jumps_made, 1)
    test.run("wait", { hours = 71 })
    test.equal(jump().state.jumps_made, 2)
  end,

  ["T-37 the first Technical check is against 4"] = function()
    spend_the_drive()
    local ran = test.run("tune", { technical = 4 }, { dice = "0 0 0 0" })
    test.equal({ ran.result.difficulty, ran.result.days_saved, ran.elapsed }, { 4, 1, 3 * HOUR })
    test.equal(test.run("rest").elapsed, 21 * HOUR)
    jump()
    test.equal(test.run("rest").elapsed, 2 * DAY)
  end,

  ["PL-31 a critical success saves two days"] = function()
    spend_the_drive()
    test.equal(test.run("tune", { technical = 4 }, { dice = "1 1 1 0" }).result.days_saved, 2)
    test.contains(test.refused("rest"), "needs no rest")
  end,

  ["PL-32 each failed check damages the drive one step"] = function()
    spend_the_drive()
    test.equal(test.run("tune", { technical = 0 }, { dice = "-1 -1 -1 -1" }).state.drive_damage, 1)
    test.equal(test.run("tune", { technical = 3 }, { dice = "0 0 0 0" }).state.drive_damage, 2)
  end,

  ["T-37 a Utopia Drive burns 2 cells and 2 shards, and neither cools nor rests"] = function()
    test.start({ ["ship.planing"] = 2, ["ship.scale"] = 0, ["ship.drive"] = "utopia", shards = 7 })
    for _, left in ipairs({ 5, 3, 1 }) do
      local ran = jump()
      test.contains(ran.text, "cells burnt: 2")
      test.equal({ ran.stores.shards, ran.elapsed }, { left, 2 * DAY })
    end
    test.contains(test.refused("jump"), "needs 2 shards")
    test.equal(test.run("buy_shards").result.cost, 400)
    test.equal(jump({ hazard = 3, on_failure = "discharge" }).stores.shards, 1)
  end,

  ["a trip rests a spent drive, and calculates"] = function()
    spend_the_drive()
    local ran = test.run("trip", { to = "Ember" }, { dice = { calculation = "0 0 0 0", jump = "0 0 0 0" } })
    test.equal({ ran.result.shifts, ran.elapsed, ran.state.place }, { 2, 4 * DAY, "Ember" })
  end,
}

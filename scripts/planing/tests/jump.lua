local HOUR, DAY = 3600, 86400
local SMALL = { ["ship.planing"] = 2, ["ship.scale"] = 2 }
local BEST, EVEN = { dice = { jump = "1 1 1 1" } }, { dice = { jump = "0 0 0 0" } }

local function out_of_81(inputs)
  local counts = {}
  for index, outcome in ipairs({ "critical_success", "success", "failure", "critical_failure" }) do
    counts[index] = test.chance("jump", inputs, "outcome=" .. outcome) * 81
  end
  return counts
end

return {
  ["T-34 four Fate dice"] = function()
    for index, ways in ipairs({ 1, 4, 10, 16, 19, 16, 10, 4, 1 }) do
      test.equal(test.chance("jump", {}, "shifts=" .. index - 5) * 81, ways)
    end
  end,

  ["T-35 difficulty and days"] = function()
    for _, case in ipairs({ { 1, 0, 4, 2 }, { 3, 0, 6, 6 }, { 3, 2, 8, 4 } }) do
      test.start(SMALL)
      local ran = test.run("jump", { distance = case[1], shave = case[2], invokes = 2 }, BEST)
      test.equal({ ran.result.difficulty, ran.result.planned_days, ran.elapsed }, { case[3], case[4], case[4] * DAY })
    end
  end,

  ["T-36 Planing 2 against 4"] = function()
    test.start(SMALL)
    test.equal(out_of_81({}), { 0, 15, 35, 31 })
    test.equal(out_of_81({ invokes = 1 }), { 5, 45, 26, 5 })
  end,

  ["PL-4 hazards add to the difficulty"] = function()
    test.equal(test.run("jump", { hazard = 2 }, BEST).result.difficulty, 5)
  end,

  ["PL-A7 a trip cannot be cut below a day"] = function()
    test.contains(test.refused("jump", { shave = 2 }), "cannot be cut below 1")
    test.equal(test.run("jump", { shave = 1, invokes = 1, on_critical = "faster" }, BEST).elapsed, DAY)
  end,

  ["PL-A2 a jump within a system takes hours"] = function()
    local ran = test.run("jump", { zone = "orbit" }, EVEN)
    test.equal(
      { ran.result.difficulty, ran.elapsed, ran.state.zone, ran.state.place },
      { 2, 4 * HOUR, "orbit", "Home" }
    )
    test.contains(test.refused("jump", { zone = "orbit" }), "already there")
    test.contains(test.refused("jump", { zone = "interior", to = "Ember" }), "ends in the outer zone")
  end,

  ["PL-23 a jump ends in the outer zone"] = function()
    test.run("fly", { zone = "orbit" })
    local ran = test.run("jump", { to = "Ember" }, EVEN)
    test.equal({ ran.result.arrived, ran.state.place, ran.state.zone }, { true, "Ember", "outer" })
  end,

  ["PL-13 each benefit of a critical success"] = function()
    local function taking(benefit)
      test.start({})
      local ran = test.run("jump", { on_critical = benefit }, BEST)
      return { ran.state.jumps_made, ran.elapsed / DAY, #ran.state.situation, ran.state.zone }
    end
    test.equal(taking("uncounted"), { 0, 2, 0, "outer" })
    test.equal(taking("faster"), { 1, 1, 0, "outer" })
    test.equal(taking("boost"), { 1, 2, 1, "outer" })
    test.equal(taking("interior"), { 1, 2, 0, "interior" })
  end,

  ["PL-A20 no Planing, no jump"] = function()
    test.start({ ["ship.planing"] = 0 })
    test.contains(test.refused("jump"), "no Planing")
  end,

  ["the map gives the distance"] = function()
    test.start({ map = "sample" })
    test.equal(test.run("jump", { to = "Cinder", invokes = 1 }, EVEN).result.planned_days, 4)
  end,

  ["a jump can be stopped on the way and resumed"] = function()
    local stopped = test.run("jump", { to = "Ember", distance = 3, invokes = 1, stop_day = 2 }, EVEN)
    test.equal({ stopped.result.arrived, stopped.elapsed }, { false, 2 * DAY })
    test.contains(test.refused("jump"), "in Zip Space")
    test.contains(test.refused("wait", { days = 5 }), "before then")
    test.run("wait", { days = 1 })
    test.equal(test.run("resume", { stop_day = 4 }).elapsed, DAY)
    local ran = test.run("resume")
    test.equal({ ran.result.arrived, ran.elapsed, ran.state.place }, { true, 2 * DAY, "Ember" })
    test.contains(test.refused("resume"), "not in Zip Space")
  end,
}

local BLANK = { dice = "0 0 0 0" }

local function radiation()
  return test.run("manoeuvre", { invokes = 0 }).result.difficulty
end

return {
  ["T-32 a wake of 2 lasts 2 hours, and needs Scan 2 nearby or 5 from orbit"] = function()
    test.start({ ["ship.planing"] = 2 })
    test.run("jump", { invokes = 1 }, BLANK)
    test.equal(test.run("scan", { by = "others", sensors = 2 }, BLANK).result, { difficulty = 2, found = 1 })
    test.equal(
      test.run("scan", { by = "others", sensors = 4, from = "orbit" }, BLANK).result,
      { difficulty = 5, found = 0 }
    )
    test.run("wait", { ["for"] = "119 minutes" })
    test.equal(test.run("scan", { by = "others" }).result.difficulty, 2)
    test.run("wait", { ["for"] = "1 minute" })
    test.equal(test.run("scan", { by = "others" }).result, { found = 0 })
  end,

  ["PL-25 one scan finds each wake of other ships that it beats"] = function()
    test.run("jump", {}, BLANK)
    test.run("wake", { ship = "Corsair", planing = 1 })
    test.run("wake", { ship = "Cutter", planing = 2, zone = "interior" })
    test.equal(test.run("scan", { sensors = 3 }, BLANK).result.found, 1)
    test.equal(test.run("scan", { sensors = 4 }, BLANK).result.found, 2)
  end,

  ["T-33 a discharge reaches as many zones as the Scale"] = function()
    test.run("fly", { zone = "orbit" })
    test.run("discharge", { intensity = 3, scale = 1, zone = "outer" })
    test.equal(radiation(), 0)
    test.run("discharge", { intensity = 4, scale = 2, zone = "outer" })
    test.equal(radiation(), 4)
  end,

  ["PL-20 the strongest discharge makes a jump harder, and crossing one is noted"] = function()
    test.run("discharge", { intensity = 2, scale = 0 })
    test.run("discharge", { intensity = 4, scale = 0 })
    test.run("discharge", { intensity = 5, scale = 0, zone = "interior" })
    test.equal(test.mean("jump", {}, "difficulty"), 7)
    test.contains(test.run("fly", { zone = "orbit" }).text, "intensity 5 fills the interior zone")
  end,

  ["PL-21 a discharge weakens each full day, or by the crew's doing"] = function()
    test.run("discharge", { intensity = 4 })
    test.run("wait", { hours = 47 })
    test.equal(radiation(), 3)
    test.run("disperse", { by = 2 })
    test.equal(radiation(), 1)
    test.run("wait", { hours = 1 })
    test.contains(test.refused("disperse"), "no discharge")
  end,

  ["a discharge stays in its system"] = function()
    test.run("discharge", { intensity = 6 })
    test.run("jump", { to = "Ember", invokes = 3 }, BLANK)
    test.equal(radiation(), 0)
    test.contains(test.run("jump", { to = "Home" }, BLANK).text, "intensity 2 fills the outer zone")
  end,

  ["one unnamed system is not the next"] = function()
    test.run("jump", {}, BLANK)
    test.run("discharge", { intensity = 6 })
    test.run("jump", { invokes = 3 }, BLANK)
    test.equal(radiation(), 0)
  end,
}

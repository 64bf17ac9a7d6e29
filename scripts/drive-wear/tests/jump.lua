local HOUR, DAY = 3600, 86400
-- With the faces below, plotting and powering take this long.
local PREPARING = 1010

local function going(mishap, more)
  local dice = { plot = "4 4", power = "4 4", ["plotting time"] = "1", ["powering time"] = "1" }
  for label, faces in pairs(more or {}) do
    dice[label] = faces
  end
  return { dice = dice, rows = { mishap = mishap } }
end

local function clocks(ran)
  return { (ran.aboard - PREPARING) / DAY, (ran.elapsed - PREPARING) / DAY }
end

return {
  ["a good jump is that of cepheus"] = function()
    local ran = test.run("jump", { to = "Ember" }, going(nil, { ["jump space"] = "1 1 1 1 1 1" }))
    test.equal(ran.result, { outcome = "accurate", arrived = true, parsecs_off = 0, fuel_used = 20 })
    test.equal({ ran.elapsed - PREPARING, ran.state.place, ran.state.uninspected }, { 154 * HOUR, "Ember", false })
  end,

  ["MJ-A8 a failed plot and a failed engineer add to the wear, and the ship goes"] = function()
    local ran = test.run("jump", { navigation = 0 }, { dice = { plot = "1 1", power = "1 1", misjump = "6 6" } })
    test.contains(ran.text, "+2 astrogation +2 engineering")
    test.equal(ran.result.outcome, "accurate")
  end,

  ["MJ-A14 unrefined fuel and a stale plot count only if the data says so"] = function()
    local inputs = { wear = 2, fuel = "unrefined", plot_age = 2 }
    test.contains(test.run("jump", inputs, going()).text, "adjusted wear of 2")
    test.start({ ["data.misjump.modifiers.unrefined_fuel"] = 1, ["data.misjump.modifiers.per_stale_month"] = 2 })
    test.contains(test.run("jump", inputs, going()).text, "adjusted wear of 7")
  end,

  ["MJ-18 a trivial clock error is on the outside clock"] = function()
    for face, hours in pairs({ ["1"] = 0, ["5"] = -4, ["6"] = 4 }) do
      test.start({})
      local faces = { oddity = face, ["clock error"] = hours ~= 0 and "4" or nil }
      local ran = test.run("jump", { wear = 12 }, going("trivial", faces))
      test.equal(ran.elapsed - ran.aboard, hours * HOUR)
    end
  end,

  ["T-30 superficial lasts 5 to 10 days and minor 4 to 14, with no hit"] = function()
    for _, case in ipairs({
      { "superficial", "1", 5 },
      { "superficial", "6", 10 },
      { "minor", "1 1", 4 },
      { "minor", "6 6", 14 },
    }) do
      test.start({})
      local ran = test.run("jump", { wear = 12, secondary = 7 }, going(case[1], { ["jump space"] = case[2] }))
      test.equal(clocks(ran), { case[3], case[3] })
      test.equal({ ran.result.arrived, ran.state.hits, ran.state.uninspected }, { true, {}, true })
    end
  end,

  ["MJ-26 and MJ-30 a chosen secondary effect replaces the time outside"] = function()
    local faces = { ["jump space"] = "3 3", ["time outside"] = "2" }
    test.equal(clocks(test.run("jump", { wear = 12, secondary = 1 }, going("minor", faces))), { 8, 730 })
  end,

  ["MJ-21 a major misjump is measured from the start, and ends in a real hex"] = function()
    test.start({ map = "sample" })
    local faces = { ["jump space"] = "3", ["misjump distance"] = "2 1 3", ["misjump direction"] = "4" }
    local ran = test.run("jump", { to = "Ember", wear = 12, secondary = 7 }, going("major", faces))
    test.contains(ran.state.place, "Far Taper")
    test.equal(clocks(ran), { 21, 21 })
    test.equal(ran.result, { outcome = "major", arrived = false, parsecs_off = 4, stranded = false, fuel_used = 20 })
  end,

  ["MJ-22 and MJ-23 the ship is gone"] = function()
    for _, mishap in ipairs({ "destroyed", "lost" }) do
      test.start({})
      test.equal(test.run("trip", { wear = 12 }, going(mishap)).result.arrived, false)
      test.contains(test.refused("jump"), "destroyed")
      test.contains(test.refused("inspect"), "destroyed")
    end
  end,

  ["MJ-11 major damage shuts the drive down"] = function()
    test.contains(test.refused("jump", { drive_hits = 2 }), "shut down")
  end,

  ["MJ-12 and MJ-13 damage as the drive charges"] = function()
    test.equal(test.chance("jump", { struck = "forming" }, "outcome=accurate"), 0)
    test.equal(test.chance("jump", { struck = "charging", on_warning = "jump" }, "outcome=accurate"), 0)
    local ran = test.run("trip", { struck = "charging", to = "Ember" })
    test.equal({ ran.result.outcome, ran.stores.refined_fuel, ran.state.place }, { "dumped", 4, "Home" })
    test.contains(test.refused("jump", { struck = "charging" }), "too little fuel")
  end,

  ["the drive's history, damage and past misjump all reach the jump"] = function()
    test.start({ rebuilds = 2, ["ship.tank"] = 100 })
    test.run("graze")
    test.contains(test.run("jump", { struck = "forming" }, going("trivial", { misjump = "1 1" })).text, "wear of 3")
    test.run("hit", { system = "jump_drive" })
    test.contains(test.run("jump", { referee = 2 }, going(nil, { misjump = "6 6" })).text, "wear of 7")
  end,

  ["a stopped voyage keeps its mishap and its two clocks"] = function()
    test.run("trip", { wear = 12, secondary = 4, stop_day = 3, to = "Ember" }, going("minor"))
    local ran = test.run(
      "resume",
      { stop = "inbound" },
      { dice = { ["jump space"] = "2 2", ["time outside"] = "6 6 6" } }
    )
    test.equal({ ran.aboard / DAY, ran.elapsed / DAY, ran.state.place }, { 3, 15, "Ember" })
  end,

  ["a major misjump strays once, wherever the voyage was stopped"] = function()
    local astray = { ["misjump distance"] = "1 5" }
    test.equal(test.run("trip", { wear = 12, stop_day = 1 }, going("major")).state.place, "Home")
    test.equal(test.run("resume", { stop_day = 2 }).state.place, "Home")
    test.equal(test.run("resume", {}, { dice = astray }).state.place, "deep space, 5 parsecs from Home")

    test.start({ rebuilds = 12 })
    test.run("trip", { stop = "outbound" })
    test.equal(test.run("resume", {}, going("major", astray)).state.place, "deep space, 5 parsecs from Home")
  end,

  ["the odds of a very worn drive are exact on a map"] = function()
    test.start({ map = "sample" })
    local sure = { wear = 14, navigation = 20, engineering = 20 }
    test.equal(test.chance("jump", sure, "arrived=false"), 7 / 54)
  end,
}

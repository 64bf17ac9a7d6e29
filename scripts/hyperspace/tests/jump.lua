local HOUR, DAY = 3600, 86400

-- A jump on a chosen row, with no time spent on concentration.
local function jump(band, inputs, dice)
  test.start({})
  inputs.minutes, inputs.to = 0, "Ember"
  return test.run("jump", inputs, { rows = { band = band }, dice = dice })
end

local function clocks(ran)
  return { ran.elapsed / DAY, ran.aboard / DAY }
end

return {
  ["T-21 row 12-13 takes 7 to 10 days outside, and a week aboard"] = function()
    test.equal(clocks(jump("12-13", {}, { ["days outside"] = "1" })), { 7, 7 })
    local ran = jump("12-13", {}, { ["days outside"] = "4", bearing = "6", ["ecliptic angle"] = "2" })
    test.equal(clocks(ran), { 10, 7 })
    test.contains(ran.text, "bearing is 90°")
    test.contains(ran.text, "angle is 30°")
  end,

  ["T-21 row 14-17 takes 145 to 191 hours"] = function()
    test.equal(jump("14-17", {}, { ["hours outside"] = "1 24" }).elapsed, 145 * HOUR)
    test.equal(jump("14-17", {}, { ["hours outside"] = "24 1" }).elapsed, 191 * HOUR)
  end,

  ["HY-41 sooner or inside; this row cannot shorten the time aboard"] = function()
    test.equal(clocks(jump("20-23", { choice = "shorter" }, { ["days outside"] = "3" })), { 4, 7 })
    local ran = jump("20-23", { choice = "inside" })
    test.equal(clocks(ran), { 7, 7 })
    test.contains(ran.text, "inside the hyperlimit")
  end,

  ["T-21 a 7 on the d7 leaves no time"] = function()
    test.equal(clocks(jump("24-27", {}, { ["days outside"] = "7" })), { 0, 7 })
    test.equal(clocks(jump("24-27", { choice = "shorter" }, { ["days aboard"] = "7" })), { 7, 0 })
  end,

  ["HY-42 fewer days aboard burn less fuel, and roll for fewer days"] = function()
    local ran = jump("24-27", { choice = "shorter", distance = 2 }, { ["days aboard"] = "4" })
    test.equal(ran.stores.hyperfuel, 8 - 0.86)
    test.equal(select(2, string.gsub(ran.text, "fatigue: Oru", "")), 3)
  end,

  ["HY-43 two dice, and a new home whichever is chosen"] = function()
    test.equal(clocks(jump("28-29", {}, { ["days outside"] = "2", ["days aboard"] = "5" })), { 5, 2 })
    test.equal(jump("28-29", { choice = "inside" }, { fatigue = "20 4" }).state.minds.Ysolde.known.Ember, "home")
  end,

  ["HY-44 instant, and free"] = function()
    local ran = jump("30-31", { early = true })
    test.equal({ ran.elapsed, ran.aboard, ran.stores.hyperfuel, #ran.state.star_lanes }, { 0, 0, 8, 0 })
    test.equal(test.run("arrive").elapsed, HOUR)
  end,

  ["HY-45 arriving before leaving, if the Judge allows"] = function()
    test.equal(clocks(jump("32+", {})), { 0, 0 })
    test.equal(clocks(jump("32+", { early = true }, { ["days early"] = "5" })), { -5, 0 })
  end,

  ["HY-46 a star lane is flown one way, with no check"] = function()
    jump("32+", {})
    test.contains(test.refused("jump", { to = "Lantern", by = "lane" }), "no star lane")
    test.run("move", { to = "Lantern" })
    test.equal(test.chance("jump", { to = "Ember" }, "band=18-19"), 1)
  end,

  ["HY-A1 a failure costs no fuel, and the power for a day"] = function()
    local ran = jump("2-11", {})
    test.equal({ ran.result.outcome, ran.state.place, ran.stores.hyperfuel }, { "failed", "Lantern", 8 })
    test.run("wait", { hours = 23 })
    test.contains(test.refused("jump"), "lost the power")
    test.equal(test.chance("jump", { navigator = "Tam" }, "outcome=arrived"), 3 / 10)
    test.run("wait", { hours = 1 })
    test.equal(test.chance("jump", {}, "outcome=arrived"), 6 / 10)
  end,

  ["HY-4 crystals make single jumps only"] = function()
    test.equal(test.chance("jump", { by = "crystal", distance = 2 }, "band=14-17"), 1)
    test.contains(test.refused("chain", { by = "crystal", distance = 3 }), "needs a Navigator")
    test.start({ ["ship.nav_crystals"] = false })
    test.contains(test.refused("jump", { by = "crystal" }), "no Nav-Crystals")
  end,

  ["HY-1 range, fuel and a real destination are needed"] = function()
    test.contains(test.refused("jump", { distance = 3 }), "beyond the ship's jump rating")
    test.contains(test.refused("jump", { to = "Lantern" }), "goes nowhere")
    test.start({ fuel = 1.5 })
    test.contains(test.refused("jump", { distance = 2 }), "fuel for 1.5 hexes")
  end,

  ["HY-32 efficiency counts for one day of the seven"] = function()
    test.equal(clocks(jump("18-19", { efficiency = 50 })), { 8, 7 })
  end,

  ["HY-7 a trip flies out and in, unless it enters inside the limit"] = function()
    local rulings = { rows = { band = "18-19" }, dice = { ["flight out"] = "2", ["flight in"] = "3" } }
    test.equal(test.run("trip", { minutes = 0 }, rulings).elapsed, 7 * DAY + 5 * HOUR)
    test.start({})
    rulings.dice["flight out"] = nil
    local ran = test.run("trip", { minutes = 0, inside_limit = true }, rulings)
    test.equal(ran.elapsed, 7 * DAY + 3 * HOUR)
    test.contains(ran.text, "unsafe")
  end,
}

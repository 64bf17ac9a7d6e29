local DAY = 86400

local function on(band, dice)
  return { rows = { band = band }, dice = dice, seed = 1 }
end

return {
  ["T-19 dropping out halfway: half the distance and fuel, and another week"] = function()
    test.start({ fuel = 2 })
    test.run("jump", { to = "Ember", distance = 2, stop = "day" }, on("18-19"))
    local dropped = test.run("drop_out", { day = 3.5 })
    test.equal(dropped.result, { covered = 1, left = 1, fuel_used = 1 })
    test.contains(test.refused("refuel"), "between systems")
    local rest = test.run("resume", { minutes = 0 }, on("18-19"))
    test.equal({ rest.elapsed, rest.state.place, rest.stores.hyperfuel }, { 7 * DAY, "Ember", 0 })
  end,

  ["a flown route stops for fatigue, and for a death"] = function()
    test.start({ fuel = 2 })
    test.run("correct", { figure = "fatigue_levels.Tam", to = "2" })
    test.equal(test.run("route_fly", { to = "Ember" }, on("18-19")).result.go_on, true)
    test.start({ fuel = 2 })
    test.run("correct", { figure = "fatigue_levels.Tam", to = "3" })
    test.contains(test.refused("route_fly", { to = "Ember" }), "Tam is at fatigue 3")
    test.run("correct", { figure = "fatigue_levels.Tam", to = "8" })
    test.contains(test.refused("route_fly", { to = "Ember" }), "Tam has died")
  end,

  ["HY-9 the unspent fuel is enough, whatever the day"] = function()
    for day = 1, 6 do
      test.start({ fuel = 1 })
      test.run("jump", { to = "Ember", stop_day = day }, on("18-19"))
      test.run("drop_out")
      test.equal(test.run("resume", { by = "crystal" }).stores.hyperfuel, 0)
    end
  end,

  ["day by day comes to the same time and fuel"] = function()
    local ran = test.run("jump", { distance = 2, minutes = 0, stop = "day" }, on("12-13", { ["days outside"] = "3" }))
    local outside = ran.elapsed
    test.contains(test.refused("wait", { days = 1 }), "in hyperspace")
    test.contains(test.refused("jump"), "in hyperspace")
    test.contains(test.refused("resume", { to = "Wick" }), "cannot change course")
    for _ = 2, 7 do
      test.equal(ran.result.outcome, "under way")
      ran = test.run("resume", { stop = "day" })
      outside = outside + ran.elapsed
    end
    test.equal({ ran.result.arrived, outside, ran.stores.hyperfuel }, { true, 9 * DAY, 6 })
  end,

  ["HY-6 a voyage stops at each encounter, even on its last day"] = function()
    local ran = test.run("jump", { minutes = 0, stop = "encounter" }, on("18-19", { encounter = "20 1 21" }))
    test.equal(ran.aboard, 3 * DAY)
    ran = test.run("resume", { stop = "encounter" }, { dice = { encounter = "1 1 1 24" } })
    test.equal({ ran.aboard, ran.result.arrived }, { 4 * DAY, false })
    test.contains(test.refused("drop_out"), "over by day 7")
    ran = test.run("resume", { stop = "encounter" })
    test.equal({ ran.aboard, ran.result.arrived }, { 0, true })
  end,

  ["HY-3 a chain reaches beyond the rating"] = function()
    local ran = test.run("chain", { to = "Ember", distance = 5 }, on("30-31"))
    test.equal({ ran.result.outcome, ran.state.bound.hexes }, { "part way", 3 })
    test.equal(ran.state.minds.Ysolde, nil)
    test.equal(test.run("resume", {}, on("30-31")).state.bound.hexes, 1)
    test.equal(test.run("resume", {}, on("30-31")).state.place, "Ember")
    test.contains(test.refused("resume"), "no voyage")
  end,

  ["HY-3 on a map, a chain can stop at a world and refuel"] = function()
    test.start({ map = "sample", at = "Ember" })
    test.contains(test.run("chain", { to = "Cresset" }, on("18-19")).state.place, "Kindling")
    test.equal(test.run("refuel").result.hexes, 2)
    test.equal(test.run("resume", {}, on("18-19")).stores.hyperfuel, 7)
  end,

  ["HY-A26 on a map, dropping out keeps part hexes, and the ship can turn back"] = function()
    test.start({ map = "sample", at = "Lantern" })
    test.run("jump", { to = "Ember", stop_day = 3.5 }, on("18-19"))
    test.contains(test.run("drop_out").text, "0.5 hexes short of Ember")
    test.equal(test.run("jump", { to = "Lantern" }, on("18-19")).stores.hyperfuel, 7)
  end,

  ["T-20 a follower needs 12"] = function()
    local inputs = { ships = "Kestrel, Long Tom", their_bonus = 0 }
    local ran = test.run("convoy", inputs, on("18-19", { ["their die"] = "11 12" }))
    test.equal(ran.result.following, 1)
    test.contains(ran.text, "Long Tom follows")
  end,

  ["HY-A24 when the leader fails, nobody follows"] = function()
    test.equal(test.mean("convoy", { bonus = 0, their_bonus = 20 }, "following"), 0)
    test.equal(test.chance("follow", { their_bonus = -3 }, "hyperfuel=0"), 1)
  end,

  ["HY-27 a follower takes the leader's row, better or worse"] = function()
    test.equal(test.run("follow", {}, { dice = { ["their die"] = "14", die = "5" } }).result.band, "18-19")
    test.start({})
    test.equal(test.run("follow", {}, { dice = { ["their die"] = "7", die = "10" } }).result.band, "12-13")
    test.start({})
    test.equal(test.run("follow", {}, { dice = { ["their die"] = "14", die = "4" } }).result.outcome, "failed")
  end,

  ["HY-29 a wrong destination counts as a 1"] = function()
    test.equal(test.run("pursuit", { wrong_guess = true, their_bonus = 20 }, on("18-19")).result.escaped, true)
    test.start({})
    test.equal(test.run("follow", { misled = true }, { dice = { ["their die"] = "14" } }).result.outcome, "fumble")
  end,
}

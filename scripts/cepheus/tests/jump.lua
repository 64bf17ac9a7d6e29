local HOUR, DAY = 3600, 86400
local LONG_LEGS = { ["ship.jump"] = 6, ["ship.tank"] = 400 }

-- A good plot and an Effect of 0, so that the jump roll's faces are its total.
local function jumping(faces, more)
  local dice = { plot = "4 4", power = "3 3", jump = faces }
  for label, given in pairs(more or {}) do
    dice[label] = given
  end
  return { dice = dice }
end

local function outcomes(procedure, inputs, out_of)
  local counts = {}
  for index, outcome in ipairs({ "accurate", "inaccurate", "misjump" }) do
    counts[index] = test.chance(procedure, inputs, "outcome=" .. outcome) * out_of
  end
  return counts
end

return {
  ["T-3 fuel is a tenth of the hull for each parsec"] = function()
    for _, case in ipairs({ { 200, 1, 20 }, { 200, 2, 40 }, { 400, 3, 120 }, { 1000, 4, 400 }, { 200, 0.5, 20 } }) do
      test.start({ ["ship.jump"] = 6, ["ship.tank"] = 400, ["ship.tons"] = case[1] })
      test.equal(test.run("jump", { distance = case[2] }, jumping("6 6")).result.fuel_used, case[3])
    end
  end,

  ["T-4 range, the plot's modifier and its price"] = function()
    test.start({ ["ship.jump"] = 2, ["ship.tank"] = 100 })
    test.contains(test.refused("jump", { distance = 3 }), "beyond the drive's rating")
    test.start(LONG_LEGS)
    test.contains(test.run("plot_attempt", { distance = 1 }).text, "−1 distance")
    test.contains(test.run("plot_attempt", { distance = 4 }).text, "−4 distance")
    test.equal(test.run("buy_plot", { distance = 3 }).result.cost, 3000)
  end,

  ["T-5 an unskilled plot"] = function()
    test.equal(test.chance("plot_attempt", { distance = 1, navigation = 0 }, "done=true"), 30 / 36)
    test.equal(test.chance("plot_attempt", { distance = 4, navigation = 0 }, "done=true"), 15 / 36)
  end,

  ["T-6 a jump lasts 154 to 184 hours"] = function()
    test.equal(test.mean("transit", {}, "elapsed"), 169 * HOUR)
    test.equal(test.run("transit", {}, { dice = "1 1 1 1 1 1" }).elapsed, 154 * HOUR)
    test.equal(test.run("transit", {}, { dice = "6 6 6 6 6 6" }).elapsed, 184 * HOUR)
  end,

  ["T-7 the edges of the jump roll, and a bad plot"] = function()
    for effect, outcome in pairs({ [-2] = "misjump", [-1] = "inaccurate", [5] = "inaccurate", [6] = "accurate" }) do
      test.equal(test.run("transition", { power_effect = effect }, { dice = "1 1" }).result.outcome, outcome)
    end
    test.equal(test.chance("transition", { plot_level = "failure", power_effect = 10 }, "outcome=misjump"), 1)
  end,

  ["T-8 outcomes by net modifier"] = function()
    test.equal(outcomes("transition", {}, 36), { 15, 21, 0 })
    test.equal(outcomes("transition", { fuel = "unrefined" }, 36), { 6, 29, 1 })
    test.equal(outcomes("transition", { diameters = 99 }, 36), { 0, 10, 26 })
    test.equal(outcomes("transition", { diameters = 99, drive_hits = 1 }, 36), { 0, 3, 33 })
  end,

  ["T-9 outcomes with the engineer's check"] = function()
    test.equal(outcomes("engage", { engineering = -3 }, 1296), { 126, 860, 310 })
    test.equal(outcomes("engage", { engineering = 0 }, 1296), { 435, 791, 70 })
    test.equal(outcomes("engage", { engineering = 1 }, 1296), { 575, 686, 35 })
    test.equal(outcomes("engage", { engineering = 2 }, 1296), { 721, 560, 15 })
    test.equal(outcomes("engage", { engineering = 4 }, 1296), { 986, 309, 1 })
    test.equal(outcomes("engage", { engineering = 2, plot_age = 2 }, 1296), { 435, 791, 70 })
    test.equal(outcomes("engage", { engineering = 2, diameters = 50 }, 1296), { 15, 560, 721 })
  end,

  ["T-10 how far a misjump goes"] = function()
    test.equal(test.mean("scatter", {}, "parsecs"), 12.25)
    test.equal(test.chance("scatter", {}, "parsecs>36"), 0)
    local possible = 0
    for parsecs = 1, 36 do
      possible = possible + (test.chance("scatter", {}, "parsecs=" .. parsecs) > 0 and 1 or 0)
    end
    test.equal(possible, 18)
    for parsecs, ways in pairs({ [6] = 4, [7] = 0, [12] = 4, [36] = 1 }) do
      test.equal(test.chance("scatter", {}, "parsecs=" .. parsecs), ways / 36)
    end
  end,

  ["five bad plots leave the ship where it is"] = function()
    local ran = test.run("jump", { to = "Away", navigation = -3 }, { dice = { plot = string.rep("1 ", 10) } })
    test.equal({ ran.result.outcome, ran.state.place, ran.stores.refined_fuel }, { "no_plot", "Home", 24 })
  end,

  ["an inaccurate jump takes a hit, and its days replace the flight in"] = function()
    local ran = test.run("trip", { to = "Away" }, jumping("1 1", { ["critical hit"] = "2 2", ["flight in"] = "3" }))
    test.equal({ ran.state.hits, ran.state.stage, ran.state.place }, { { jump_drive = 1 }, "docked", "Away" })
    test.equal(select(2, string.gsub(ran.text, "flight in", "")), 1)
  end,

  ["two drive hits stop the ship jumping"] = function()
    test.run("hit", { system = "jump_drive" })
    test.contains(test.run("jump", {}, jumping("6 6")).text, "−2 drive damage")
    test.run("hit", { system = "jump_drive" })
    test.contains(test.refused("jump"), "jump drive is disabled")
  end,

  ["a hit on what is not fitted goes to the structure, until the ship is lost"] = function()
    for hits = 1, 4 do
      test.equal(test.run("hit", { system = "bay" }).state.hits, { structure = hits })
    end
    test.contains(test.refused("jump"), "destroyed")
  end,

  ["refined fuel burns first, and any unrefined in the burn counts"] = function()
    test.start({ fuel = 19 })
    test.contains(test.refused("jump"), "too little fuel")
    test.run("refuel", { grade = "unrefined" })
    local ran = test.run("jump", {}, jumping("6 6", { ["jump space"] = "1 1 1 1 1 1" }))
    test.contains(ran.text, "−2 unrefined fuel")
    test.equal({ ran.stores.refined_fuel, ran.stores.unrefined_fuel }, { 0, 4 })
  end,

  ["a stored plot spares the check, goes stale, and serves one route"] = function()
    test.start({ ["ship.tank"] = 60 })
    test.run("buy_plot", { to = "Away" })
    test.run("wait", { months = 2.5 })
    test.contains(test.refused("jump", { to = "Elsewhere", plot = "stored" }), "no stored plot")
    test.equal(test.chance("jump", { to = "Elsewhere", plot = "forced" }, "outcome=misjump"), 1)
    local ran = test.run("jump", { to = "Away" }, { dice = { power = "6 6", jump = "6 6" } })
    test.contains(ran.text, "−2 stale plot")
    test.equal(ran.state.plots, {})
  end,

  ["a voyage played in stages keeps the same books as a trip"] = function()
    local hours = { ["jump space"] = "1 2 3 4 5 6" }
    local fixed = jumping("6 6", { ["plotting time"] = "2", ["powering time"] = "2" })
    test.run("book", { freight = 10, force = true })
    local whole = test.run(
      "trip",
      {},
      jumping("6 6", { ["plotting time"] = "2", ["powering time"] = "2", ["jump space"] = "1 2 3 4 5 6" })
    )

    test.start({})
    test.run("book", { freight = 10, force = true })
    local elapsed = test.run("trip", { stop = "outbound" }).elapsed
    local stopped = test.run("resume", { stop_day = 3 }, fixed)
    test.equal(stopped.state.stage, "in jump")
    test.contains(test.refused("wait", { days = 5 }), "out of jump space")
    elapsed = elapsed + stopped.elapsed + test.run("wait", { days = 1 }).elapsed
    elapsed = elapsed + test.run("resume", { stop = "inbound" }, { dice = hours }).elapsed
    local last = test.run("resume")
    test.equal({ elapsed + last.elapsed, last.stores }, { whole.elapsed, whole.stores })
    test.equal(whole.elapsed > 7 * DAY, true)
  end,

  ["on a map, a misjump lands in a real hex and says what is in reach"] = function()
    test.start({ map = "sample", at = "Lantern", ["ship.tank"] = 44 })
    local rolls = jumping("1 1", { ["misjump distance"] = "1 1", ["misjump direction"] = "4" })
    local ran = test.run("jump", { to = "Ember", diameters = 1 }, rolls)
    test.equal({ ran.state.place, ran.result.stranded }, { "empty space (Lantern Reach 0205)", false })
    test.contains(ran.text, "it can reach Snuffer at 1 pc")
    test.contains(test.refused("arrive"), "no world")
  end,
}

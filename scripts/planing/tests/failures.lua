local DAY = 86400

-- The sample ship ties a one-hex jump on blank dice, so the hazard is what it misses by.
local function missing_by(shifts, how, more, to)
  local dice = more or {}
  dice.jump = "0 0 0 0"
  return test.run("jump", { hazard = shifts, on_failure = how, to = to }, { dice = dice })
end

return {
  ["T-33 the consequence goes by the shifts missed"] = function()
    local severities = { "mild", "mild", "moderate", "moderate", "severe", "severe", "extreme", "extreme" }
    for shifts, severity in ipairs(severities) do
      test.start({})
      local ran = missing_by(shifts, "damage")
      test.equal({ ran.state.consequences, ran.result.arrived }, { { severity }, true })
    end
  end,

  ["PL-A9 a taken slot passes the harm up, and none left takes the ship out"] = function()
    missing_by(1, "damage")
    test.equal(missing_by(1, "damage").state.consequences, { "mild", "moderate" })
    test.equal(missing_by(9, "damage").result.taken_out, true)
    test.contains(test.refused("jump"), "taken out")
  end,

  ["PL-16 a misjump ends at the nearest other system"] = function()
    test.start({ map = "sample" })
    -- Three hexes below Ember is Far Taper; two below is empty.
    local ran = missing_by(1, "misjump", { ["misjump distance"] = "2", ["misjump direction"] = "4" }, "Ember")
    test.contains(ran.state.place, "Far Taper")
    test.equal({ ran.result.arrived, ran.result.stranded }, { false, false })
    test.contains(ran.text, "Nearby: ")
    test.start({ map = "sample" })
    ran = missing_by(2, "misjump", { ["misjump distance"] = "3", ["misjump direction"] = "4" }, "Ember")
    test.contains(ran.state.place, "Saint Elmo")
  end,

  ["PL-16 a misjump never ends at its target, however lonely"] = function()
    test.start({ map = "sample" })
    test.run("move", { to = "Lone Candle" })
    local ran = test.run(
      "scatter",
      { missed = 0 },
      { dice = { ["misjump distance"] = "1", ["misjump direction"] = "1" } }
    )
    test.contains(ran.state.place, "Evensong")
  end,

  ["a misjump off the chart can strand a Utopia Drive"] = function()
    test.start({ map = "sample", ["ship.drive"] = "utopia", shards = 3 })
    local ran = missing_by(2, "misjump", { ["misjump distance"] = "3", ["misjump direction"] = "1" }, "Ember")
    test.equal(ran.result.stranded, true)
    test.contains(ran.text, "no system here")
  end,

  ["a misjump with no map is left to the game master"] = function()
    local ran = missing_by(2, "misjump", { ["misjump distance"] = "3", ["misjump direction"] = "5" }, "Ember")
    test.contains(ran.text, "5 hexes from Ember, towards hex side 5")
    test.equal(#test.run("move", { to = "Wick" }).state.wakes, 1)
    test.equal(test.run("scan", { by = "others", sensors = 9 }).result.found, 1)
  end,

  ["PL-A11 dilation stretches only the outside clock"] = function()
    local ran = missing_by(2, "dilation")
    test.equal({ ran.elapsed, ran.aboard, ran.result.arrived }, { 6 * DAY, 2 * DAY, true })
  end,

  ["PL-17 no jump: stress, and a discharge of Distance + Scale alone"] = function()
    local ran = missing_by(2, "discharge", nil, "Ember")
    test.equal({ ran.result.arrived, ran.elapsed, ran.state.place, ran.state.stress }, { false, 0, "Home", 2 })
    test.equal({ ran.state.discharges[1].intensity, ran.state.jumps_made, #ran.state.wakes }, { 3, 1, 0 })
  end,

  ["stress spills into consequences, and clears with the scene"] = function()
    local hit = test.run("damage", { shifts = 6 }).state
    test.equal({ hit.stress, hit.consequences }, { 2, { "moderate" } })
    test.equal(test.run("end_scene").state.stress, 0)
    test.equal(test.run("damage", { shifts = 19 }).result.taken_out, false)
    test.equal(test.run("damage", { shifts = 1 }).result.taken_out, true)
  end,

  ["PL-22 a critical failure uses one more jump, up to the maximum"] = function()
    test.equal(missing_by(3, "dilation").state.jumps_made, 2)
    test.equal(missing_by(3, "dilation").state.jumps_made, 3)
  end,

  ["repairs cost what the appraisal takes off"] = function()
    test.run("damage", { shifts = 3, as = "consequence" })
    test.run("damage", { shifts = 1, as = "drive" })
    test.equal(test.run("appraisal").result.worth, -1500)
    local ran = test.run("repair", { what = "drive" })
    test.equal({ ran.state.drive_damage, ran.state.consequences, ran.elapsed }, { 0, { "moderate" }, DAY })
    test.equal(test.run("repair").stores.cash, 10000 - 1500)
    test.contains(test.refused("repair"), "nothing needs repair")
  end,
}

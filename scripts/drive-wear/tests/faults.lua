local HOUR = 3600

local function penalty()
  return test.run("misjump_check", { wear = 0 }).result.adjusted
end

-- A trivial misjump, and an inspection that finds this fault.
local function find(fault, stop_day)
  test.run("trip", { wear = 14, stop_day = stop_day }, { rows = { mishap = "trivial" } })
  test.equal(penalty(), 1)
  test.run("inspect", {}, { rows = { fault = fault } })
end

return {
  ["MJ-31 an inspection clears the penalty, unless every fault must be mended"] = function()
    find("gravitics")
    test.equal(penalty(), 0)
    test.equal(test.run("inspect").result.fault, nil)
    test.start({ ["settings.mend_every_fault"] = true })
    find("gravitics")
    test.equal(test.run("tune_gravitics", { skill = 0 }, { dice = "3 3" }).result.mended, false)
    test.equal(penalty(), 1)
    test.run("tune_gravitics", { skill = 0, difficulty = "Easy" }, { dice = "3 3" })
    test.equal(penalty(), 0)
  end,

  ["T-28 crystals for each ton of a 10-ton drive, and of an iridium one"] = function()
    local worth = test.run("appraisal").result.worth
    test.equal(test.run("buy_crystals").result, { cost = 10 * 20000, litres = 10 * 67.5, tonnes = 10 * 0.675 })
    test.equal(test.run("appraisal").result.worth - worth, 200000)
    test.start({ ["ship.iridium_grid"] = true })
    test.equal(test.run("buy_crystals").result.cost, 4 * 200000)
  end,

  ["MJ-32 bad crystals count until a yard or spares replace them"] = function()
    find("crystals")
    test.equal(penalty(), 1)
    test.contains(test.refused("replace_crystals", { port = "C" }), "no yard")
    test.run("replace_crystals")
    test.equal(penalty(), 0)

    test.start({})
    test.run("buy_crystals")
    find("crystals", 1)
    test.equal(test.run("replace_crystals").stores.spare_crystals, 0)
    test.equal(penalty(), 0)
  end,

  ["a forecast's crew inspects the drive and replaces its crystals"] = function()
    test.run("trip", { wear = 14 }, { rows = { mishap = "trivial" } })
    local ran = test.run("turn", {}, { rows = { fault = "crystals" }, dice = { misjump = "6 6" } })
    test.contains(ran.text, "crystals fitted")
    test.equal(penalty(), 0)
  end,

  ["a route is not flown on after a misjump that arrives"] = function()
    test.start({ rebuilds = 2, ["ship.tank"] = 60 })
    test.equal(test.run("route_fly", {}, { dice = { misjump = "6 6" } }).result.go_on, true)
    local dice = { plot = "4 4", power = "4 4", misjump = "1 1", severity = "1" }
    local result = test.run("route_fly", {}, { dice = dice }).result
    test.equal({ result.arrived, result.go_on }, { true, false })
  end,

  ["MJ-33 deposits wait for the drive to cool"] = function()
    find("deposits", 0)
    test.contains(test.refused("clean_deposits"), "still hot")
    test.run("wait", { hours = 17 })
    test.equal(test.chance("clean_deposits", { dexterity = 9 }, "mended=true"), 30 / 36)
  end,

  ["T-30 cracks take 2 to 42 man-hours for each started 100 tons"] = function()
    for faces, each in pairs({ ["1 1 1"] = 2, ["6 6 6"] = 42 }) do
      test.start({ ["ship.tons"] = 210 })
      find("cracks")
      test.equal(test.run("solder_cracks", { workers = 2 }, { dice = faces }).elapsed, 3 * each / 2 * HOUR)
      test.contains(test.refused("solder_cracks"), "no inspection")
    end
  end,

  ["MJ-35 a governor is reprogrammed in a week, or replaced in port"] = function()
    find("governor", 1)
    test.contains(test.refused("reprogram_governor"), "come out of jump space")
    test.run("resume")
    test.equal(test.chance("reprogram_governor", { skill = 3, intelligence = 9 }, "mended=true"), 3 / 36)
    test.equal(test.mean("reprogram_governor", {}, "elapsed"), 168 * HOUR)
    test.contains(test.refused("replace_governor", { port = "D" }), "no governor")
    test.equal(test.run("replace_governor").state.faults, {})
  end,
}

local WORN = { rebuilds = 1, service_years = 23, last_overhaul = "001-1103", field_repairs = 1 }

local function wear()
  return test.run("drive_record").result.wear
end

local function adjusted()
  return test.run("misjump_check", { wear = 0 }).result.adjusted
end

return {
  ["T-31 wear from a drive's record"] = function()
    test.start(WORN)
    test.equal(wear(), 6)
  end,

  ["MJ-3 and MJ-4 only whole years count"] = function()
    test.start({ service_years = 9, ["data.damage.neglect.8+"] = "no harm" })
    test.run("wait", { days = 364 })
    test.equal(wear(), 0)
    test.run("wait", { days = 1 })
    test.equal(wear(), 2)
  end,

  ["MJ-1, MJ-2 and MJ-5 what an overhaul, a rebuild and a new drive clear"] = function()
    test.start(WORN)
    test.equal(test.run("overhaul").result.wear, 3)
    test.start(WORN)
    test.equal(test.run("rebuild").result, { cost = 2500000, wear = 2 })
    test.start(WORN)
    test.equal(test.run("replace_drive").result, { cost = 10000000, wear = 0 })
    test.contains(test.refused("rebuild", { port = "C" }), "no yard")
  end,

  ["MJ-4 major damage and its field repair each count, and a port's repair does not"] = function()
    test.contains(test.refused("field_repair"), "not damaged")
    test.run("hit", { system = "jump_drive" })
    test.equal(wear(), 0)
    test.run("hit", { system = "jump_drive" })
    test.run("hit", { system = "sensors" })
    local ran = test.run("field_repair")
    test.equal({ ran.result.wear, ran.state.hits }, { 2, { sensors = 1 } })
    for _ = 1, 3 do
      test.run("hit", { system = "jump_drive" })
    end
    test.contains(test.refused("field_repair"), "destroyed")
    test.run("repair")
    test.equal(wear(), 3)
    test.equal(test.run("overhaul").result.wear, 0)
  end,

  ["MJ-9 a graze lasts until the drive is repaired"] = function()
    test.run("graze")
    test.run("hit", { system = "sensors" })
    test.run("repair", { system = "sensors" })
    test.equal(adjusted(), 1)
    test.run("repair")
    test.equal(adjusted(), 0)
  end,
}

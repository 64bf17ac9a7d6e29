local function adjusted(inputs, rulings)
  return test.run("misjump_check", inputs, rulings).result.adjusted
end

local function chance(wear, ...)
  local total = 0
  for _, outcome in ipairs({ ... }) do
    total = total + test.chance("misjump_check", { wear = wear }, "outcome=" .. outcome)
  end
  return total
end

local function percent(fraction)
  return math.floor(fraction * 10000 + 0.5) / 100
end

local function secondary(wear, severity, faces)
  local rulings = { dice = { misjump = "6 6", ["secondary effect"] = faces }, rows = { mishap = severity } }
  return test.run("misjump_check", { wear = wear, automatic = true }, rulings)
end

return {
  ["T-25 the chance of a misjump, and of a major one or worse"] = function()
    local in_36 = { 0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36, 36 }
    local major = { 0, 0, 0, 0, 0, 1 / 432, 1 / 144, 1 / 72, 5 / 216, 5 / 108, 1 / 12, 7 / 54, 5 / 27 }
    for wear = 1, 13 do
      test.equal(1 - chance(wear, "none"), in_36[wear] / 36)
      test.equal(chance(wear, "major", "destroyed", "lost"), major[wear])
    end
  end,

  ["T-26 wear 3 with a sound crew and with careless ones"] = function()
    test.equal(chance(3, "superficial"), 2 / 36)
    test.equal(test.chance("misjump_check", { wear = 3, astrogation = "failure" }, "outcome=none"), 26 / 36)
    local careless = { wear = 3, astrogation = "failure", engineering = "failure" }
    test.equal(test.chance("misjump_check", careless, "outcome=none"), 15 / 36)
  end,

  ["T-27 the share of misjumps that only cost time"] = function()
    for wear, share in pairs({ [5] = 100, [6] = 99.44, [9] = 97.22, [10] = 94.95, [13] = 81.48 }) do
      test.equal(percent(chance(wear, "trivial", "superficial", "minor") / (1 - chance(wear, "none"))), share)
    end
  end,

  ["T-29 a die for each four points of margin, and where the worst rows begin"] = function()
    for margin, count in pairs({ [0] = 1, [3] = 1, [4] = 2, [7] = 2, [8] = 3, [11] = 3 }) do
      local ran = test.run("misjump_check", { wear = margin + 2 }, { dice = { misjump = "1 1" } })
      test.contains(string.match(ran.text, "severity[^\n]*"), count .. "D6")
    end
    for outcome, wear in pairs({ major = 6, destroyed = 10, lost = 14 }) do
      test.equal({ chance(wear - 1, outcome), chance(wear, outcome) > 0 }, { 0, true })
    end
    for row, wear in pairs({ [1] = 10, [13] = 10, [0] = 20 }) do
      test.equal(test.chance("misjump_check", { wear = wear - 1 }, "secondary=" .. row), 0)
      assert(test.chance("misjump_check", { wear = wear }, "secondary=" .. row) > 0)
    end
  end,

  ["T-30 the edges of the gravity bands"] = function()
    for _, case in ipairs({ { 9.99, 10 }, { 10, 3 }, { 99.9, 3 }, { 100, 0 }, { 1000, 0 }, { 1000.1, -1 } }) do
      test.equal(adjusted({ diameters = case[1] }), case[2])
    end
  end,

  ["MJ-6 and MJ-8 what the tasks add"] = function()
    local levels = { "critical_success", "success", "failure", "critical_failure" }
    for list, modifiers in pairs({ usual = { -1, 0, 2, 3 }, t4 = { -3, -1, 2, 3 } }) do
      test.start({ ["settings.task_modifiers"] = list })
      for index, level in ipairs(levels) do
        test.equal(adjusted({ astrogation = level, engineering = level }), 2 * modifiers[index])
      end
    end
    test.start({ ["settings.task_modifiers"] = "t5" })
    test.contains(test.refused("misjump_check"), "task_modifiers")
  end,

  ["MJ-7 rolled failures stay in their bounds, and caution drops a die"] = function()
    test.start({ ["settings.task_modifiers"] = "megatraveller" })
    for _, case in ipairs({
      { "failure", "1 1", 1 },
      { "failure", "3 4", 2 },
      { "failure", "5 6", 3 },
      { "critical_failure", "1 1 1", 2 },
      { "critical_failure", "5 5 5", 4 },
    }) do
      test.equal(adjusted({ engineering = case[1] }, { dice = { slip = case[2] } }), case[3])
    end
    test.equal(test.mean("misjump_check", { engineering = "failure", cautious = true }, "adjusted"), 1)
  end,

  ["MJ-9 and MJ-10 damage"] = function()
    test.equal(adjusted({ wear = 3, damage = "superficial" }), 4)
    test.equal(adjusted({ wear = 3, damage = "minor" }), 6)
    test.equal(adjusted({ wear = 0, damage = "minor" }), 0)
    test.start({ ["data.misjump.modifiers.least_minor_damage"] = 1 })
    test.equal(adjusted({ wear = 0, damage = "minor" }), 1)
  end,

  ["MJ-12 an automatic misjump is mild on a sound drive, and keeps its margin on a worn one"] = function()
    test.equal(test.chance("misjump_check", { automatic = true }, "outcome=superficial"), 4 / 6)
    test.equal(test.chance("misjump_check", { wear = 6, automatic = true }, "outcome=major"), 1 / 432)
  end,

  ["MJ-24 and MJ-25 the secondary roll moves away from 7, after its bare dice are read"] = function()
    test.equal(secondary(10, "minor", "3 3").result.secondary, 5)
    test.equal(secondary(10, "minor", "3 4").result.secondary, 7)
    test.equal(secondary(20, "minor", "4 4").result.secondary, 10)
    test.equal(secondary(20, "minor", "6 6").result.secondary, 13)
    test.equal(secondary(0, "superficial", "3 3").result.secondary, nil)
  end,

  ["MJ-28 and MJ-29 nausea names its tasks"] = function()
    local text = secondary(0, "minor", "5 6").text
    test.contains(text, "Endurance task: Formidable, 15+")
    test.contains(text, "T4): Difficult, 11+")
  end,

  ["MJ-37 iridium is two points safer, and doubles the margin"] = function()
    test.start({ ["ship.iridium_grid"] = true })
    test.equal(adjusted({ wear = 6 }), 4)
    test.equal(chance(6, "major"), 1 / 36 * 3 / 36)
  end,

  ["the check alone leaves the ship as it was"] = function()
    local ran = test.run("misjump_check", { wear = 12 }, { rows = { mishap = "minor" } })
    test.equal({ ran.elapsed, ran.state.uninspected }, { 0, false })
  end,
}

local BLANK = { dice = { jump = "0 0 0 0" } }

local function calculate(inputs)
  inputs.piloting = inputs.piloting or 5
  return test.run("calculate", inputs, { dice = "0 0 0 0" })
end

local function shifts(inputs)
  return test.run("jump", inputs, BLANK).result.shifts
end

return {
  ["T-33 free invokes at 2 and 5, or 3 and 6 under stress"] = function()
    for total, expected in ipairs({ { 0, 0 }, { 1, 0 }, { 1, 1 }, { 1, 1 }, { 2, 1 }, { 2, 2 } }) do
      local calm, stressed = calculate({ piloting = total }), calculate({ piloting = total, stressed = true })
      test.equal({ calm.result.invokes, stressed.result.invokes }, expected)
    end
  end,

  ["PL-9 the calculation's invokes are used on its jump, and go with it"] = function()
    calculate({ to = "Ember", distance = 2 })
    local ran = test.run("jump", {}, BLANK)
    test.equal({ ran.result.shifts, ran.state.place, ran.state.situation }, { 3, "Ember", {} })
    test.equal(ran.stores.fate_points, 3)
  end,

  ["PL-9 it helps no other roll"] = function()
    calculate({})
    test.equal(test.run("manoeuvre", { difficulty = 3 }, { dice = "0 0 0 0" }).result.shifts, 0)
  end,

  ["PL-11 changing zone loses the calculation"] = function()
    calculate({ to = "Ember" })
    test.contains(test.run("fly", { zone = "interior" }).text, "is lost")
    test.equal(shifts({ to = "Ember" }), 0)
  end,

  ["PL-A23 so does a new destination, unless it named none"] = function()
    calculate({ to = "Ember" })
    test.equal(shifts({ to = "Wick" }), 0)
    calculate({})
    test.equal(shifts({ to = "Ember" }), 4)
  end,

  ["PL-8 a calculator rolls its own rating and takes no action"] = function()
    test.start({ ["ship.calculator"] = 5 })
    local ran = test.run("calculate", { stressed = true }, { dice = "1 0 0 0" })
    test.equal(ran.result.invokes, 2)
    test.contains(ran.text, "nobody's action")
  end,

  ["invokes that are given are believed, and nothing is offered or charged"] = function()
    calculate({})
    local ran = test.run("jump", { invokes = 1, hazard = 4, spend = 3 }, BLANK)
    test.equal({ ran.result.shifts, ran.stores.fate_points }, { -2, 3 })
  end,

  ["a fate point buys each aspect once a roll"] = function()
    local ran = test.run("jump", { hazard = 6, spend = 3 }, BLANK)
    test.equal({ ran.result.shifts, ran.stores.fate_points }, { -2, 1 })
  end,

  ["spending stops at its limit, at success, and when the points run out"] = function()
    test.equal(shifts({ hazard = 4, spend = 1 }), -2)
    test.equal(shifts({ hazard = 1, spend = 2 }), 1)
    test.equal(shifts({ hazard = 4, spend = 2 }), -2)
    test.equal(test.run("refresh").result.held, 3)
    test.run("fate_points", { change = 2 })
    test.equal(test.run("refresh").result.held, 5)
    test.contains(test.refused("fate_points", { change = -6 }), "only 5")
  end,

  ["an aspect that is named in advance is bought once"] = function()
    local ran = test.run("jump", { hazard = 4, ["invoke.aspect"] = "A Pilot Who Never Blinks" }, BLANK)
    test.equal({ ran.result.shifts, ran.stores.fate_points }, { -2, 2 })
    test.contains(ran.text, "cannot be invoked again")
  end,

  ["a reroll replaces the dice"] = function()
    calculate({ piloting = 2 })
    local ran = test.run("jump", { ["invoke.effect"] = "reroll" }, { dice = "-1 -1 -1 -1 1 0 0 0" })
    test.equal(ran.result.shifts, 1)
  end,

  ["free invokes stack, and come before fate points"] = function()
    test.run("aspect", { name = "Slingshot", free = 2 })
    local ran = test.run("jump", { hazard = 4, spend = 3 }, BLANK)
    test.equal({ ran.result.shifts, ran.stores.fate_points }, { 0, 3 })
  end,

  ["a boost is gone once used"] = function()
    test.run("aspect", { name = "Slingshot", boost = true })
    local ran = test.run("manoeuvre", { difficulty = 4, spend = 1 }, { dice = "0 0 0 0" })
    test.equal({ ran.result.shifts, ran.state.situation, ran.stores.fate_points }, { 1, {}, 3 })
  end,

  ["an aspect ends with the scene, or by the clock if it has a length"] = function()
    test.run("aspect", { name = "Slingshot" })
    test.run("aspect", { name = "Fresh Charts", ["for"] = "3d" })
    test.equal(#test.run("jump", {}, BLANK).state.situation, 1)
    test.contains(test.run("drive_report").result[6][2], "Fresh Charts (1d left)")
    test.run("wait", { days = 1 })
    test.equal(test.run("drive_report").result[6][2], "")
  end,
}

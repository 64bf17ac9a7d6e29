local function band(inputs, die)
  return test.run("astrogation", inputs, { dice = { die = tostring(die) } }).result.band
end

local function success(inputs)
  return 1 - test.chance("astrogation", inputs, "band=1") - test.chance("astrogation", inputs, "band=2-11")
end

return {
  ["T-20 one round caps the result at 12, and the top row needs 20 minutes"] = function()
    test.equal(band({ familiarity = "home", psiburn = 9, minutes = 0 }, 24), "12-13")
    test.equal(band({ familiarity = "home", bonus = 9, minutes = 19.5 }, 24), "30-31")
    test.equal(band({ familiarity = "home", bonus = 9, minutes = 20 }, 24), "32+")
  end,

  ["T-21 the edges of the rows"] = function()
    local edges = { [1] = "1", [2] = "2-11", [11] = "2-11", [32] = "32+" }
    for _, name in ipairs({ "12-13", "14-17", "18-19", "20-23", "24-27", "28-29", "30-31" }) do
      for edge in string.gmatch(name, "%d+") do
        edges[tonumber(edge)] = name
      end
    end
    for total, name in pairs(edges) do
      test.equal(band({ bonus = total - 5 }, 5), name)
    end
  end,

  ["T-22 the chance of 12 or more on each die"] = function()
    local chances = {
      unexplored = { 0, 0 },
      studied = { 0, 1 / 5 },
      passenger = { 1 / 12, 1 / 3 },
      charted = { 3 / 14, 3 / 7 },
      tutored = { 5 / 16, 1 / 2 },
      expert = { 9 / 20, 3 / 5 },
      home = { 13 / 24, 2 / 3 },
    }
    for familiarity, chance in pairs(chances) do
      test.equal(success({ familiarity = familiarity, bonus = 0 }), chance[1])
      test.equal(success({ familiarity = familiarity, bonus = 3 }), chance[2])
    end
  end,

  ["HY-A3 level, ability, Psiburn and Luck all count"] = function()
    test.equal(band({ psiburn = 1 }, 3), "2-11")
    test.equal(band({ psiburn = 1, luck_burn = 1 }, 3), "12-13")
  end,

  ["HY-A4 a natural 1 fumbles whatever is added, and no other face does"] = function()
    test.equal(band({ bonus = 30 }, 1), "1")
    local rulings = { dice = { die = "1" }, modifiers = { astrogation = 5 } }
    test.equal(test.run("astrogation", {}, rulings).result.band, "1")
    rulings = { dice = { die = "2" }, modifiers = { astrogation = -1 } }
    test.equal(test.run("astrogation", {}, rulings).result.band, "2-11")
  end,

  ["HY-35 the best of birth, record and log sets the die"] = function()
    local function sides(inputs)
      return 1 / test.chance("astrogation", inputs, "band=1")
    end
    test.equal(sides({ to = "lantern", log = 1 }), 24)
    test.equal(sides({ to = "Ember" }), 10)
    for generation, die in ipairs({ 20, 16, 14, 14 }) do
      test.equal(sides({ to = "Ember", log = generation }), die)
    end
    test.run("familiarity", { with = "Ember", is = "unexplored" })
    test.equal(sides({ to = "Ember" }), 8)
    test.equal(sides({ to = "Ember", navigator = "Tam" }), 10)
  end,

  ["HY-35 arriving teaches the Navigator, and an expert teaches a pupil"] = function()
    local minds = test.run("jump", { to = "Ember" }, { rows = { band = "18-19" }, seed = 1 }).state.minds
    test.equal({ minds.Ysolde.known.Ember, minds.Tam.known.Ember }, { "charted", "passenger" })
    test.run("recover")
    minds = test.run("jump", { to = "Lantern" }, { rows = { band = "18-19" }, seed = 1 }).state.minds
    test.equal(minds.Tam.known.Lantern, "tutored")
  end,

  ["HY-35 a year in a system makes an expert"] = function()
    test.equal(test.run("wait", { days = 364 }).state.minds.Tam, nil)
    test.equal(test.run("wait", { days = 1 }).state.minds.Tam.known.Lantern, "expert")
  end,
}

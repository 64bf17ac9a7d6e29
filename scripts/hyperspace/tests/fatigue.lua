local function tire(name, level)
  test.run("correct", { figure = "fatigue_levels." .. name, to = tostring(level) })
end

local function saves(ran, name)
  return select(2, string.gsub(ran.text, "fatigue: " .. name, ""))
end

local WEEK = { rows = { band = "18-19" }, modifiers = { fatigue = 20 } }

return {
  ["T-24 a week of watches"] = function()
    test.equal(test.chance("fatigue", {}, "level=1"), 9 / 20)
    test.equal(test.mean("fatigue", { saves = 7 }, "level"), 3.15)
    for will, deaths in pairs({ [0] = 8029, [2] = 4635 }) do
      test.equal(math.floor(test.chance("fatigue", { saves = 21, will = will }, "level=8") * 10000 + 0.5), deaths)
    end
  end,

  ["HY-14 who saves, and how often"] = function()
    test.run("book", { who = "Quill" })
    test.run("book", { who = "Sleeper", passage = "low" })
    test.run("book", { who = "Hand", passage = "spacer" })
    test.run("book", { who = "Wisp", native = true })
    local ran = test.run("jump", {}, WEEK)
    for name, count in pairs({ Ysolde = 8, Tam = 8, Oru = 7, Hand = 7, Quill = 1, Sleeper = 0, Wisp = 0 }) do
      test.equal({ name, saves(ran, name) }, { name, count })
    end
    test.start({ ["settings.watches_per_day"] = 3 })
    test.equal(saves(test.run("jump", {}, WEEK), "Oru"), 21)
  end,

  ["HY-15 a Navigator adds Will by level, and prescience"] = function()
    test.equal(test.chance("gaze", { who = "Ysolde" }, "level=1"), 4.5 / 20)
  end,

  ["HY-20 a fugue splits one time in three, and comes with the astrogation check"] = function()
    test.equal(test.chance("fugue", {}, "split=true"), 1 / 3)
    tire("Ysolde", 5)
    test.contains(test.run("jump", {}, { dice = { die = "2", fugue = "3" } }).text, "Ysolde splits in two")
  end,

  ["HY-21 each time that level 6 is reached leaves a corruption"] = function()
    for count = 1, 2 do
      tire("Oru", 5)
      test.equal(#test.run("gaze", { who = "Oru" }, { dice = { fatigue = "1" } }).state.corruptions.Oru, count)
    end
  end,

  ["HY-22 the cataleptic cannot navigate but still save, and the dead do neither"] = function()
    tire("Ysolde", 7)
    tire("Oru", 8)
    test.contains(test.refused("jump", { navigator = "Ysolde" }), "too far gone")
    local ran = test.run("jump", {}, WEEK)
    test.contains(ran.text, "+3 level")
    test.equal({ saves(ran, "Ysolde"), saves(ran, "Oru") }, { 7, 0 })
    test.equal(test.run("wait", { years = 1 }).state.fatigue_levels, { Oru = 8 })
  end,

  ["HY-23 each whole day in real space gives a save"] = function()
    tire("Oru", 3)
    test.equal(test.run("wait", { hours = 23 }).state.fatigue_levels.Oru, 3)
    test.equal(test.run("wait", { hours = 25 }, { dice = { recovery = "8 9" } }).state.fatigue_levels.Oru, 2)
    test.equal(test.run("recover", {}, { dice = { recovery = "20 1 20" } }).elapsed, 3 * 86400)
  end,

  ["T-23 masking level 3 is DC 13, and then level 4"] = function()
    tire("Tam", 3)
    test.equal(test.run("mask", { who = "Tam", medic = 0 }, { dice = "12" }).result.masked, false)
    test.equal(test.run("mask", { who = "Tam", medic = 0 }, { dice = "13" }).result.masked, true)
    test.contains(test.refused("mask", { who = "Tam" }), "already")
    test.equal(test.run("wait", { days = 1 }, { dice = { recovery = "1" } }).state.fatigue_levels.Tam, 4)
  end,

  ["HY-A22 masking catalepsy lets a Navigator work, and then kills"] = function()
    tire("Ysolde", 7)
    test.contains(test.refused("mask", { who = "Ysolde" }), "will die")
    test.run("mask", { who = "Ysolde", fatal = true }, { dice = "20" })
    local ran = test.run("jump", { navigator = "Ysolde", stop = "day" }, WEEK)
    test.equal(ran.state.fatigue_levels.Ysolde, 8)
  end,
}

local DAY = 86400

local function misfire(face, inputs, more)
  local dice = { die = "1", fumble = "6", misfire = tostring(face) }
  for label, faces in pairs(more or {}) do
    dice[label] = faces
  end
  return test.run("jump", inputs, { dice = dice })
end

local function corrupt(face, to)
  return test.run("corruption", { to = to }, { dice = { corruption = tostring(face) } })
end

return {
  ["HY-36 what a fumble brings, with a patron and without"] = function()
    local function fumble(face, luck, patron)
      local result = test.run("fumble", { luck = luck, patron = patron }, { dice = tostring(face) }).result
      return { result.corruption, result.misfire, result.taint }
    end
    test.equal(fumble(1, -1, true), { true, true, true })
    test.equal(fumble(1, -1, false), { true, true, false })
    test.equal(fumble(2, 0, true), { true, false, false })
    test.equal(fumble(3, 0, true), { false, false, true })
    test.equal(fumble(3, 0, false), { true, false, false })
    test.equal(fumble(3, 1, true), { false, true, false })
    test.equal(test.chance("fumble", { navigator = "Tam" }, "misfire=true"), 4 / 6)
  end,

  ["HY-47 a fumbled jump leaves its corruption"] = function()
    local ran = test.run("jump", {}, { dice = { die = "1", fumble = "1", corruption = "1" } })
    test.equal({ ran.result.outcome, ran.state.place }, { "fumble", "Lantern" })
    test.equal(ran.state.corruptions.Ysolde, { "glowing eyes" })
  end,

  ["HY-48 attunement helps with the first destination, and widens fumbles away from home"] = function()
    corrupt(2, "Ember")
    corrupt(2, "Wick")
    test.equal(test.run("astrogation", { to = "Ember" }, { dice = "3" }).result.band, "12-13")
    test.equal(test.run("astrogation", { to = "Wick" }, { dice = "3" }).result.band, "2-11")
    test.run("move", { to = "Tallow" })
    test.equal(test.chance("astrogation", { to = "Wick" }, "band=1"), 3 / 10)
    test.equal(test.chance("astrogation", { to = "Lantern" }, "band=1"), 1 / 24)
  end,

  ["HY-49 a plain failure shifts age, by the larger die"] = function()
    corrupt(4)
    corrupt(3)
    local ran = test.run("jump", {}, { dice = { die = "2", ageing = "9", ["older or younger"] = "2" } })
    test.equal(ran.state.minds.Ysolde.aged, -9)
  end,

  ["HY-50 a stare, and a corrupted mind"] = function()
    test.equal(test.chance("gaze", { who = "Oru" }, "level=1"), 6 / 20)
    test.equal(#corrupt(6).state.corruptions.Ysolde, 1)
  end,

  ["HY-51 the wrong system is a nearest one"] = function()
    test.equal(misfire(1, { to = "Ember" }).state.place, "a system next to Ember")
    test.start({ map = "sample", at = "Lantern" })
    local near = { near = "Wick (Lantern Reach 0102)" }
    test.equal(test.chance("wrong_system", near, "place=Tallow (Lantern Reach 0103)"), 1 / 2)
    local ran = misfire(1, { to = "Wick" }, { ["wrong system"] = "1" })
    test.equal(ran.result.arrived, false)
    test.contains(ran.state.place, "Tallow")
    test.contains(ran.text, "one jump can reach")
  end,

  ["HY-51 the Judge picks the wrong time"] = function()
    local ran = misfire(2, { minutes = 0, ["misfire.days_late"] = -30 }, { ["days outside"] = "1" })
    test.equal(
      { ran.result.outcome, ran.result.arrived, ran.elapsed, ran.aboard },
      { "fumble", true, -23 * DAY, 7 * DAY }
    )
  end,

  ["HY-52 forgetting steps down the dice chain, as far as d3"] = function()
    test.equal(misfire(3, { to = "Ember" }).state.place, "Lantern")
    test.equal(test.chance("astrogation", { to = "Ember" }, "band=1"), 1 / 8)
    for _ = 1, 8 do
      test.run("forget", { to = "Ember" })
    end
    test.equal(test.chance("astrogation", { to = "Ember" }, "band=1"), 1 / 3)
  end,

  ["HY-53 two rolls a day, and an encounter at last if there has been none"] = function()
    local quiet = string.rep("1 ", 13)
    test.contains(misfire(4, {}, { encounter = quiet .. "1" }).text, "certain encounter")
    test.start({})
    misfire(4, { stop = "encounter" }, { encounter = "1 21" })
    local rest = test.run("resume", {}, { dice = { encounter = string.rep("1 ", 12) } })
    test.equal(string.find(rest.text, "Encounter"), nil)
  end,
}

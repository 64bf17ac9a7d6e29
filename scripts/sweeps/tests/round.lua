-- After Aptitudes, Imre has 3 and 2 with scrap of 2, Odile 5 with scrap of 2, and Tam 4 and 3.
local function set_out()
  local dice = { ["sets: Imre"] = "2 2 3 4 5 5 6", ["sets: Odile"] = "1 1 1 1 1 2 3", ["sets: Tam"] = "1 1 1 1 2 2 2" }
  return test.run("jump", { to = "Mars" }, { dice = dice })
end

local function act(inputs)
  inputs = inputs or {}
  inputs.action = "bond"
  return test.run("act", inputs)
end

return {
  ["SW-A2 each Ghost rolls with their own Aptitudes"] = function()
    local unspent = set_out().state.unspent
    test.equal(unspent.Imre, { sets = { 3, 2 }, scrap = 2, memories = 0 })
    test.equal(unspent.Tam, { sets = { 4, 3 }, scrap = 0, memories = 0 })
  end,

  ["SW-13 turns go round the table, past those with nothing left"] = function()
    set_out()
    for _, turn in ipairs({ { "Imre", 3 }, { "Odile", 5 }, { "Tam", 4 }, { "Imre", 2 }, { "Tam", 3 } }) do
      local result = act().result
      test.equal({ result.ghost, result.effect }, turn)
    end
    test.contains(test.refused("act", { action = "bond" }), "nobody has")
  end,

  ["the table may choose its own order, but only sets that it has"] = function()
    test.contains(test.refused("act", { action = "bond", ghost = "Tam", size = 3 }), "no trip")
    set_out()
    test.contains(test.refused("act", { action = "bond", ghost = "Tam", size = 2 }), "no set of 2")
    test.equal(act({ ghost = "Tam", size = 3 }).state.unspent.Tam.sets, { 4 })
    test.contains(act({ ghost = "Tam" }).text, "Imre is waiting")
  end,

  ["SW-23 a Skill adds one, and no Glitches"] = function()
    set_out()
    local ran = act({ skill = "listening" })
    test.equal({ ran.result.effect, ran.state.glitches }, { 4, {} })
  end,

  ["SW-21 and SW-22 a merge costs the larger of the two sets, if it is a stretch"] = function()
    set_out()
    test.equal(test.run("merge_sets", { ghost = "Imre" }).result, { size = 5, glitches = 0 })
    local ran = test.run("merge_sets", { ghost = "Tam", first = 3, stretched = true })
    test.equal({ ran.state.unspent.Tam.sets, ran.state.glitches }, { { 7 }, { Tam = 4 } })
    test.contains(test.refused("merge_sets", { ghost = "Odile" }), "two action sets")
    test.contains(test.refused("merge_sets", { ghost = "Odile", first = 5, second = 5 }), "no set of 5")
    test.contains(test.refused("split_set", { ghost = "Tam" }), "no more Memories")
  end,

  ["SW-21 and SW-22 a split loses no die, and costs the larger half"] = function()
    set_out()
    local ran = test.run("split_set", { ghost = "Odile", stretched = true })
    test.equal({ ran.state.unspent.Odile.sets, ran.state.glitches }, { { 3, 2 }, { Odile = 3 } })
    test.equal(test.run("split_set", { ghost = "Tam" }).state.unspent.Tam.sets, { 3, 2, 2 })
    test.contains(test.refused("split_set", { ghost = "Imre" }), "too small")
  end,

  ["SW-11 anyone may take a scrap set as Quiet"] = function()
    set_out()
    test.run("take_scrap", { ghost = "Odile", by = "Tam" })
    test.contains(test.refused("pass_scrap", { ghost = "Odile" }), "no scrap set")
    test.equal(test.run("take_scrap", { by = "Tam" }).state.quiet, { Tam = 4 })
  end,

  ["SW-15 and SW-16 spent scrap compounds, and hinders until it is resolved"] = function()
    set_out()
    test.contains(test.refused("spend_scrap", { on = "news" }), "holds no scrap")
    test.run("pass_scrap")
    test.run("pass_scrap")
    assert(not string.find(test.run("spend_scrap", { on = "news", size = 2 }).text, "compound"))
    test.contains(test.run("spend_scrap", { on = "malfunction" }).text, "compound, and these come to 4")
    test.equal(test.run("resolve", { trouble = "malfunction", size = 1 }).result.unresolved, 3)
    test.contains(act().text, "stands at 3")
    test.run("resolve", { trouble = "news" })
    test.equal(test.run("resolve", { trouble = "malfunction", size = 9 }).state.troubles, {})
    assert(not string.find(act().text, "harder"))
  end,

  ["SW-14 the trip cannot end with any set left, and what it did lasts"] = function()
    set_out()
    test.run("split_set", { ghost = "Odile", stretched = true })
    for _ = 1, 6 do
      act()
    end
    test.contains(test.refused("arrive"), "unspent")
    test.run("take_scrap")
    test.run("pass_scrap")
    test.contains(test.refused("arrive"), "unspent")
    test.run("spend_scrap", { on = "complication" })
    test.equal(test.run("arrive").result, { at = "Mars", unresolved = 2 })

    local state = test.run("jump", { to = "Phobos" }).state
    test.equal({ state.quiet, state.glitches, state.unspent.Odile.memories }, { { Imre = 2 }, { Odile = 3 }, 0 })
  end,

  ["SW-13 action sets alone also hold up the end"] = function()
    set_out()
    test.run("take_scrap")
    test.run("take_scrap")
    test.contains(test.refused("arrive"), "unspent")
  end,
}

local THREE = '[(name: "P", posts: ["pilot"]), (name: "N", posts: ["navigator"]), (name: "E", posts: ["engineer"])]'
local PLENTY =
  { freight = "6 6 6", ["high passengers"] = "6 6", ["middle passengers"] = "6 6 6", ["low passengers"] = "6 6 6" }

return {
  ["T-12 what a steward can serve"] = function()
    for _, case in ipairs({ { 2, "high", 6 }, { 2, "middle", 15 }, { 0, "high", 2 }, { 0, "middle", 5 } }) do
      test.start({ ["ship.staterooms"] = 30, ["ship.crew.Steward.skills.steward"] = case[1] })
      test.run("traffic", {}, { dice = PLENTY })
      test.contains(test.refused("book", { [case[2]] = case[3] + 1 }), "stewards for only " .. case[3])
      test.equal(test.run("book", { [case[2]] = case[3] }).result[case[2]], case[3])
    end
  end,

  ["T-18 waking from a low berth"] = function()
    for endurance, ways in pairs({ [-1] = 6, [0] = 3, [1] = 1, [2] = 0 }) do
      test.equal(test.chance("revive", { endurance = endurance, aided = false }, "deaths=1"), ways / 36)
    end
    test.equal(test.chance("revive", { medicine = 0 }, "deaths=1"), 85 / 1296)
  end,

  ["with no numbers, book takes all that fits, and it pays on arrival"] = function()
    test.start({ cash = 0 })
    local booked = test.run("book", { to = "Away" }, { dice = PLENTY }).result
    test.equal(booked, { freight = 85, high = 6, low = 20, fares = 165000 })
    test.equal(test.run("trip", { to = "Away" }, { rows = { jump = "accurate" } }).stores.cash, 165000 - 100)
  end,

  ["a load stays aboard at the wrong port"] = function()
    test.run("book", { to = "Away", freight = 5 })
    test.equal(#test.run("trip", { to = "Elsewhere" }, { rows = { jump = "accurate" } }).state.loads, 1)
  end,

  ["offers last three days"] = function()
    local first = test.run("traffic", {}, { dice = PLENTY }).result
    test.run("wait", { days = 2.9 })
    test.equal(test.run("traffic").result, first)
    test.run("wait", { days = 0.1 })
    test.equal(test.run("traffic", {}, { dice = { freight = "1 1 1" } }).result.freight, 15)
  end,

  ["passengers need a medic, and pairs a large stateroom"] = function()
    test.start({ ["ship.crew"] = THREE })
    test.contains(test.refused("book", { low = 1 }), "medics")
    test.start({ ["ship.large_staterooms"] = 1 })
    test.run("traffic", {}, { dice = PLENTY })
    test.contains(test.refused("book", { middle_pairs = 2 }), "large staterooms for only 1")
    test.equal(test.run("book", { high_pairs = 1 }).result.fares, 16000)
  end,

  ["a bumped passenger may upgrade and bump another"] = function()
    test.run("book", { middle = 3 })
    local loads = test.run("bump", { upgrades = true }).state.loads
    test.equal({ loads[1].count, loads[2].kind, loads[3].kind }, { 1, "high", "high" })
  end,

  ["working passage is paid after three jumps"] = function()
    test.run("working_passage", { name = "Ash", post = "gunner" })
    test.run("correct", { figure = "jumps", to = 3 })
    test.equal(test.run("costs").result.salaries, 20000)
    test.run("correct", { figure = "jumps", to = 4 })
    test.equal(test.run("costs").result.salaries, 21000)
  end,

  ["a hit on the hold loses cargo"] = function()
    test.run("buy", { goods = "Wine", tons = 10, price = 100 })
    test.run("hit", { system = "hold" }, { dice = "3" })
    test.equal(test.run("sell", { goods = "wine", price = 200 }).result.takings, 1400)
    test.equal(test.run("repair").state.hits, {})
  end,
}

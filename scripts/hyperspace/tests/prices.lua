local INSTANT = { rows = { band = "30-31" } }

return {
  ["T-23 fares for three hexes"] = function()
    local fares = test.run("fares", { distance = 3, kilos = 1000 }).result
    test.equal(fares, { low = 150, steerage = 1500, shared = 3000, luxury = 4500, cargo = 750 })
    test.equal(test.run("fares", { kilos = 101 }).result.cargo, 50)
  end,

  ["T-23 fuel for 4 hit dice at size 2"] = function()
    test.start({ ["ship.size_category"] = 2, fuel = 5 })
    test.equal(test.run("appraisal").result.worth, 100000)
    test.equal(test.run("refuel", { hexes = 2 }).result.cost, 40000)
    test.contains(test.refused("refuel", { hexes = 2 }), "room for 1")
  end,

  ["HY-10 passage on another ship is paid for, or earns"] = function()
    test.equal(test.run("buy_passage", { distance = 2, people = 3, kilos = 100 }).result.cost, 3050)
    for passage, wage in pairs({ unskilled = 5, skilled = 10, spacer = 15 }) do
      test.equal(test.run("buy_passage", { passage = passage, distance = 4, jumps = 2 }).result.cost, -2 * wage)
    end
  end,

  ["HY-A30 passengers and cargo pay for the hexes that they have flown"] = function()
    test.run("book", { who = "Quill", passage = "luxury" })
    test.contains(test.refused("book", { who = "quill" }), "aboard already")
    test.run("jump", { to = "Ember", distance = 2 }, INSTANT)
    test.run("book", { who = "Hand", passage = "skilled" })
    test.run("load", { kilos = 250 })
    test.run("jump", { to = "Wick" }, INSTANT)
    test.equal(test.run("deliver", { only = "Quill" }).result.earned, 4500)
    test.equal(test.run("deliver").result.earned, 75 - 10)
    test.contains(test.refused("deliver"), "not carrying")
  end,
}

local THREE = '[(name: "P", posts: ["pilot"]), (name: "N", posts: ["navigator"]), (name: "E", posts: ["engineer"])]'

return {
  ["T-11 neglect"] = function()
    for months, ways in ipairs({ 21, 26, 30, 33, 35, 36 }) do
      test.equal(test.chance("neglect", { months = months }, "hits>0"), ways / 36)
    end
  end,

  ["T-13 berthing"] = function()
    for days, cost in pairs({ [1] = 100, [6] = 100, [6.1] = 200, [7] = 200, [10] = 500 }) do
      test.equal(test.run("berthing", { days = days }).result.cost, cost)
    end
  end,

  ["T-14 a trader with a crew of three"] = function()
    test.start({ ["ship.crew"] = THREE, cash = 0 })
    test.equal(
      test.run("costs").result,
      { mortgage = 145537.5, salaries = 15000, life_support = 22000, maintenance = 2910.75, total = 185448.25 }
    )
    test.equal(test.run("endurance").result.person_hours, 50000)
    test.equal(test.run("endurance", { powered = false }).result.hours, 336)
    test.equal(test.run("wait", { months = 1 }).stores.cash, -185448.25)
    test.equal(test.run("charter").result.price, 166500)
  end,

  ["T-14 the whole mortgage"] = function()
    test.start({ cash = 0 })
    for _, bill in ipairs({ "salaries", "life support", "maintenance", "power plant" }) do
      test.run("stop_bill", { name = bill })
    end
    test.equal(test.run("wait", { years = 45 }).stores.cash, -69858000)
  end,

  ["T-15 other ships' mortgages"] = function()
    for name, payment in pairs({ courier = 149700, merchant_freighter = 249225 }) do
      test.start({ ["ship.price"] = data.stock_ships[name].price })
      test.equal(test.run("costs").result.mortgage, payment)
    end
  end,

  ["T-16 tanks, processors and mail"] = function()
    for name, tank in pairs({ merchant_trader = 24, courier = 28, merchant_freighter = 48 }) do
      local stock = data.stock_ships[name]
      test.equal({ stock.tank, stock.tons * stock.jump / 10 + 4 * stock.plant_fuel }, { tank, tank })
    end
    test.start({ ["ship.tank"] = 40, fuel = 0 })
    test.run("take_water")
    test.equal(test.run("refine").elapsed, 86400)
    test.contains(test.refused("mail"), "weapons and a gunner")
    test.equal(test.run("mail", { force = true }).result.fee, 25000)
  end,

  ["T-17 the price of fuel, and the time to skim it"] = function()
    for grade, cost in pairs({ refined = 10000, unrefined = 2000 }) do
      test.start({ fuel = 4 })
      test.equal(test.run("refuel", { grade = grade }).result, { tons = 20, cost = cost })
    end
    test.contains(test.run("skim_time", { tons = 120 }).text, "3D6")
    test.equal(test.mean("skim_time", { tons = 81 }, "hours"), 10.5)
  end,

  ["ship shares come off the price, and a fifth paid takes ten years off"] = function()
    test.start({ ["ship.shares"] = 3, payments_made = 100 })
    test.equal(test.run("costs").result.mortgage, (34929000 - 6000000) / 240)
    test.equal(test.run("pay_down").result.payments_left, 260)
  end,

  ["bills can fall every 28 days"] = function()
    test.start({ ["settings.billing_period"] = "28 days" })
    test.equal(test.run("wait", { days = 364 }).state.payments_left, 480 - 13)
  end,

  ["skipped maintenance is owed, and only an overhaul clears it"] = function()
    test.run("skip_maintenance", { months = 2 })
    local ran = test.run("wait", { months = 3 }, { dice = { neglect = "1 1 1 1" } })
    test.contains(ran.text, "+2 months skipped")
    test.contains(test.refused("overhaul", { port = "C" }), "no yard")
    ran = test.run("overhaul")
    test.equal({ ran.result.cost, ran.state.months_skipped }, { 3 * 2910.75, 0 })
  end,

  ["a year without an overhaul counts as skipping"] = function()
    test.equal(test.run("wait", { years = 1 }).state.months_skipped, 0)
    test.equal(test.run("wait", { months = 1 }).state.months_skipped, 1)
  end,

  ["a check with every kind of modifier"] = function()
    local inputs = {
      jack = 1,
      characteristic = 12,
      difficulty = "routine",
      other_tasks = 1,
      helper = 0,
      increment = "minute",
      pace = 1,
    }
    local ran = test.run("check", inputs, { dice = { helper = "6 6", check = "3 4", ["task time"] = "2" } })
    test.equal({ ran.result.effect, ran.elapsed }, { 7 - 2 + 2 + 2 - 2 + 2 + 1 - 8, 2000 })
  end,
}

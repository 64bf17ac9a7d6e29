local DAY = 86400

return {
  ["paying and earning move cash, to the cent"] = function()
    test.run("earn", { amount = "Cr1,000", ["for"] = "salvage" })
    test.equal(test.run("pay", { amount = 0.105 }).stores.cash, 999.89)
  end,

  ["waiting adds up its units"] = function()
    test.equal(test.run("wait", { days = 1, hours = 12, ["for"] = "2w" }).elapsed, 15.5 * DAY)
    test.equal(test.run("wait", { ["until"] = "1105-100" }).date, "100-1105")
    test.contains(test.refused("wait", { ["until"] = "002-1105" }), "already begun")
    test.contains(test.refused("wait"), "how long")
  end,

  ["a bill of one's own falls due until it is stopped"] = function()
    test.run("bill", { name = "rent", amount = 100, every = "10 days" })
    test.run("bill", { name = "pension", amount = 7, every = "year", first = "002-1105", income = true })
    test.equal(test.run("wait", { days = 35 }).stores.cash, -293)
    test.run("stop_bill", { name = "Rent" })
    test.equal(test.run("wait", { days = 35 }).stores.cash, -293)
    test.contains(test.refused("stop_bill", { name = "rent" }), "no bill")
  end,

  ["correcting the date charges no bill, and skips none"] = function()
    test.run("bill", { name = "rent", amount = 100, every = "10 days" })
    local ran = test.run("correct", { figure = "date", to = "001-1107" })
    test.equal({ ran.date, ran.stores.cash, ran.aboard }, { "001-1107", 0, 0 })
    test.equal(test.run("wait", { days = 10 }).stores.cash, -100)
  end,

  ["any figure can be corrected"] = function()
    test.equal(test.run("correct", { figure = "cash", to = "1.5MCr" }).stores.cash, 1500000)
    test.equal(test.run("correct", { figure = "place", to = "Elsewhere" }).state.place, "Elsewhere")
    test.contains(test.refused("correct", { figure = "luck", to = 1 }), "no figure")
  end,
}

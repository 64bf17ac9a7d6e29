-- Run these with `jumptape rules test --rules $NAME`.
return {
  ["a good roll arrives, and is paid for"] = function()
    local ran = test.run("jump", { distance = 2 }, { dice = { skip = "4 3" } })
    test.equal(ran.result.outcome, "arrived")
    test.equal(ran.stores.cash, -200)
  end,

  ["one parsec arrives 26 times in 36"] = function()
    test.equal(test.chance("jump", { distance = 1 }, "arrived=true"), 26 / 36)
  end,
}

return {
  ["three gales make a parsec"] = function()
    local ran = test.run("jump", {}, { rows = { wind = "gale" } })
    test.equal({ ran.result.outcome, ran.elapsed, ran.stores.cash }, { "landfall", 3 * 86400, -450 })
  end,

  ["a squall comes one day in 36, and tears the sail"] = function()
    test.start({ ["data.sail.stores_for_days"] = 1 })
    test.equal(test.chance("jump", {}, "tears=1"), 1 / 36)
    test.equal(test.run("jump", {}, { dice = "1 1" }).state.tears, 1)
  end,
}

return {
  ["a +2 engineer is accurate nine times in ten"] = function()
    test.equal(test.chance("engage", { engineering = 2 }, "outcome=accurate"), 1170 / 1296)
  end,

  ["an inaccurate jump does no damage"] = function()
    local ran = test.run("jump", {}, { rows = { jump = "inaccurate" } })
    test.equal({ ran.result.outcome, ran.state.hits }, { "inaccurate", {} })
  end,
}

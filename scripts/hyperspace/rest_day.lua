local strain = require("lib.strain")

---@type Procedure
return {
  about = "One day of `recover`.",
  step = true,
  run = function()
    time.pass(1, "days", "rest")
    run.step("rest")
    return { done = #strain.sufferers() == 0 }
  end,
}

local passage = require("lib.passage")

---@type Procedure
return {
  about = "Go on with a jump that was stopped in Zip Space.",
  inputs = { passage.stop_day },
  run = function(input)
    if not state.passage then
      run.refuse("the ship is not in Zip Space", "`jump stop_day=1` stops a jump on the way")
    end
    return passage.go_on(state.passage, input.stop_day)
  end,
}

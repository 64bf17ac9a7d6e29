local passage = require("lib.passage")

---@type Procedure
return {
  run = function(input, base)
    base(input)
    if state.passage and passage.left(state.passage) < 0 then
      run.refuse("the ship would come out of Zip Space before then", "`resume` the jump first")
    end
  end,
}

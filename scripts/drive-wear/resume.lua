local mishaps = require("lib.mishaps")

---@type Procedure
return {
  run = function(input, base)
    -- From any other stage, a jump goes through `jump`, which has done this already.
    if state.stage == "in jump" then
      return mishaps.stray(base(input))
    end
    return base(input)
  end,
}

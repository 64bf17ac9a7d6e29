local worlds = require("lib.worlds")
local yard = require("lib.yard")

-- Without this, a forecast's crew would carry the penalty of their first misjump for ever.
---@type Procedure
return {
  run = function(input, base)
    if state.stage == "docked" and state.uninspected then
      run.step("inspect")
    end
    if state.faults.crystals and yard.is_here(worlds.port()) then
      run.step("replace_crystals")
    end
    return base(input)
  end,
}

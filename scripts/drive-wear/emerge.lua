local damage = require("lib.damage")
local mishaps = require("lib.mishaps")

---@type Procedure
return {
  run = function(input, base)
    local mishap = mishaps.named(input.fate.outcome)
    if not mishap then
      return base(input)
    elseif mishap.fatal then
      state.hits.structure, state.stage = damage.limit("structure"), "adrift"
      log.warn("The ship is gone. To play on: `undo`, or `correct figure=hits.structure to=0`.")
      return { arrived = false, parsecs_off = 0 }
    elseif mishap.parsecs then
      -- The ship is still at its starting place, from which `mishaps.stray` measures.
      state.stage = "adrift"
      return { arrived = false, parsecs_off = 0 }
    end
    return base({ fate = { outcome = "accurate" }, from = input.from, to = input.to })
  end,
}

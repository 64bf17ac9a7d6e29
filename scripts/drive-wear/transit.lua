local mishaps = require("lib.mishaps")
local voyage = require("lib.voyage")

---@type Procedure
return {
  run = function(input, base)
    local fate = input.fate
    local mishap = mishaps.named(fate.outcome) or {}
    local lasts, outside = mishap.lasts, fate.outside
    if mishap.fatal then
      return
    elseif not lasts then
      base(input)
    elseif outside then
      voyage.pass_rest(lasts.dice, lasts.unit, "jump space", input.spent, "aboard")
      voyage.pass_rest(outside.dice, outside.unit, "time outside", input.spent, "outside")
    else
      voyage.pass_rest(lasts.dice, lasts.unit, "jump space", input.spent)
    end
    if lasts and input.spent > 0 then
      log.say("The %s rolled include the %s before the stop.", lasts.unit, time.describe(input.spent))
    end
    if fate.hours_off then
      time.pass(fate.hours_off, "hours", "clock error", "outside")
    end
  end,
}

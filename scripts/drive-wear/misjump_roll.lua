local inputs = require("lib.inputs")
local mishaps = require("lib.mishaps")

---@type Procedure
return {
  about = "The roll against the adjusted wear, and what follows if it is no higher.",
  step = true,
  inputs = {
    { name = "adjusted", type = "integer", default = 0 },
    { name = "automatic", type = "boolean", default = false },
    { name = "iridium", type = "boolean", default = false },
    inputs.secondary,
  },
  run = function(input)
    local rules = data.misjump
    local margin = input.adjusted - dice.roll(rules.dice, "misjump")
    if margin >= 0 then
      log.warn("That is not over the adjusted wear of %d: a misjump, by a margin of %d.", input.adjusted, margin)
    elseif input.automatic then
      log.warn("The ship misjumps whatever the roll, by a margin of 0.")
    else
      log.say("That is over the adjusted wear of %d: no misjump.", input.adjusted)
      return { outcome = "none" }
    end

    margin = math.max(0, margin) * (input.iridium and rules.iridium_margin or 1)
    local outcome = run.step("severity", { count = 1 + math.floor(margin / rules.margin_per_die) }).outcome
    local mishap, result = mishaps.named(outcome) or {}, { outcome = outcome }
    if mishap.oddity then
      result.oddity = dice.on(rules.oddities, "oddity").name
    elseif mishap.secondary_from then
      result.secondary = run.step("secondary_effect", {
        adjusted = input.adjusted,
        from = mishap.secondary_from,
        secondary = input.secondary,
      }).secondary
    end
    return result
  end,
}

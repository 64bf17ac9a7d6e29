---@type Procedure
return {
  about = "The roll against the adjusted wear, and the severity if it is no higher.",
  step = true,
  inputs = {
    { name = "adjusted", type = "integer", default = 0 },
    { name = "automatic", type = "boolean", default = false },
    { name = "iridium", type = "boolean", default = false },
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
    return run.step("severity", { count = 1 + math.floor(margin / rules.margin_per_die) })
  end,
}

local inputs = require("lib.inputs")
local tasks = require("lib.tasks")

--- The row, or nothing if the bare dice come to less than `from`.
---@param adjusted integer
---@param from integer
---@return integer?
local function roll_row(adjusted, from)
  local rules = data.secondary
  local roll = dice.roll(rules.dice, "secondary effect")
  if roll < from then
    return log.say("Under %d, this mishap has no secondary effect.", from)
  end
  local rows = math.floor(math.max(0, adjusted) / rules.wear_per_row)
  if rows == 0 or roll == rules.middle then
    return roll
  end
  local row = math.max(rules.lowest, math.min(roll < rules.middle and roll - rows or roll + rows, rules.highest))
  log.say("So much wear moves that to row %d.", row)
  return row
end

---@param effect table
local function describe(effect)
  if effect.outside then
    log.say("Outside, the jump takes %s %s.", effect.outside.dice, effect.outside.unit)
  end
  if effect.text then
    log.say("%s", effect.text)
  end
  if effect.work then
    log.note("To keep working, each makes an Endurance task: %s.", tasks.describe(effect.work))
  end
  if effect.injury then
    log.note(
      "To escape an injury of the game master's choosing, each makes a Determination task "
        .. "(Willpower in TNE, Endurance in T4): %s.",
      tasks.describe(effect.injury)
    )
  end
end

---@type Procedure
return {
  about = "What else a misjump does: to the time outside, or to those aboard.",
  step = true,
  inputs = {
    { name = "adjusted", type = "integer", default = 0 },
    { name = "from", type = "integer", about = "The least roll that does anything.", default = 2 },
    inputs.secondary,
  },
  run = function(input)
    local row = input.secondary or roll_row(input.adjusted, input.from)
    if row then
      describe(dice.lookup(data.secondary.effects, row))
    end
    return { secondary = row }
  end,
}

-- The Fate roll, with its invokes.
local aspects = require("lib.aspects")

local fate = {}

---@type Input
fate.invokes = {
  name = "invokes",
  type = "integer",
  min = 0,
  about = "Invokes settled at the table, at +2 each. Leave it out to be offered them after the roll.",
  optional = true,
}

---@type Input
fate.spend = {
  name = "spend",
  type = "integer",
  min = 0,
  about = "When nobody is asked: the most boosts, free invokes and fate points to spend on a failing roll.",
  default = 0,
}

--- The best rating that anyone in the crew has in a skill.
---@param skill "piloting"|"technical"
---@return integer
function fate.best(skill)
  local best
  for _, person in ipairs(ship.crew) do
    best = math.max(best or person[skill], person[skill])
  end
  return best or 0
end

--- Rolls against a difficulty, offers invokes, and returns the shifts: 0 or more succeeds.
---@param label string
---@param difficulty integer
---@param modifiers Modifiers
---@param input table With `invokes` and `spend`.
---@param enough? integer The shifts past which an invoke would gain nothing.
---@return integer
function fate.roll(label, difficulty, modifiers, input, enough)
  modifiers.invokes = (input.invokes or 0) * data.fate.invoke
  local shifts = dice.check(data.fate.dice, difficulty, label, modifiers)
  if input.invokes then
    return shifts
  end
  local roll = {
    label = label,
    difficulty = difficulty,
    modifiers = modifiers,
    enough = enough or data.fate.enough_shifts,
    aspects = aspects.names(aspects.invocable(label, {})),
  }
  return run.times(math.huge, "invoke", { roll = roll, shifts = shifts, spend = input.spend }).shifts
end

---@param shifts integer
---@return "critical_failure"|"failure"|"success"|"critical_success"
function fate.outcome(shifts)
  return dice.lookup(data.fate.outcome, shifts)
end

return fate

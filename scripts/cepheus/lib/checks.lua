-- The 2D6 check, and who in the crew is best placed to make it.
local checks = {}

---@param score integer A characteristic, such as Education.
---@return integer
function checks.characteristic(score)
  return math.min(math.floor(score / 3) - 2, 9)
end

---@param level integer? Nothing, for someone without the skill.
---@param jack integer? Their level in Jack of all Trades.
---@return integer
function checks.skill(level, jack)
  return level or math.min(0, data.checks.unskilled + (jack or 0))
end

--- The best that anyone in the crew adds to an Education check with a skill.
---@param skill string
---@return integer
function checks.best(skill)
  local best = data.checks.unskilled
  for _, person in ipairs(ship.crew) do
    local level = checks.skill(person.skills[skill], person.skills["jack of all trades"])
    best = math.max(best, level + checks.characteristic(person.education))
  end
  return best
end

--- Makes a check, and returns its Effect.
---@param label string
---@param difficulty string
---@param modifiers table<string, integer>
---@return integer
function checks.effect(label, difficulty, modifiers)
  modifiers[difficulty] = data.checks.difficulties[difficulty] or error("there is no difficulty " .. difficulty)
  return dice.check(data.checks.dice, data.checks.target, label, modifiers)
end

---@param effect integer
---@return "exceptional_failure"|"failure"|"success"|"exceptional_success"
function checks.level(effect)
  return dice.lookup(data.checks.levels, effect)
end

---@param level string
---@return boolean
function checks.passed(level)
  return level == "success" or level == "exceptional_success"
end

return checks

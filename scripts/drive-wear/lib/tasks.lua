-- The crew's part in a jump, and in repairs.
local checks = require("lib.checks")
local lists = require("lib.lists")

local tasks = {}

tasks.LEVELS = { "critical_success", "success", "failure", "critical_failure" }

--- What a task adds to the wear.
---@param task string
---@param level string
---@param cautious boolean
---@return integer
function tasks.modifier(task, level, cautious)
  local list = data.tasks.lists[settings.task_modifiers]
    or run.refuse(
      "the setting task_modifiers cannot be " .. settings.task_modifiers,
      "in campaign.ron, choose from " .. table.concat(lists.keys(data.tasks.lists), ", ")
    )
  local modifier = list[level]
  if type(modifier) == "number" then
    return modifier
  end
  return run.step("slip", { task = task, rule = modifier, cautious = cautious }).modifier
end

--- An input for the level of whoever does a repair: by default, the best in the crew at any of these skills.
---@param skills string[]
---@return Input
function tasks.skill(skills)
  local best = data.checks.unskilled
  for _, person in ipairs(ship.crew) do
    for _, skill in ipairs(skills) do
      best = math.max(best, checks.skill(person.skills[skill], person.skills["jack of all trades"]))
    end
  end
  local about = "The level in " .. table.concat(skills, " or ") .. "; the crew's best, if not given."
  return { name = "skill", type = "integer", about = about, default = best }
end

---@param difficulty string
---@return string
function tasks.describe(difficulty)
  return string.format("%s, %d+ on %s", difficulty, data.tasks.targets[difficulty], data.tasks.dice)
end

return tasks

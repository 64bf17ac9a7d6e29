-- The crew's part in a jump.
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

---@param difficulty string
---@return string
function tasks.describe(difficulty)
  return string.format("%s, %d+ on %s", difficulty, data.tasks.targets[difficulty], data.tasks.dice)
end

return tasks

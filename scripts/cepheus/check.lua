local checks = require("lib.checks")
local lists = require("lib.lists")

local INCREMENTS = {}
for index, increment in ipairs(data.checks.increments) do
  INCREMENTS[index] = increment.name
end

--- Passes the task's time, some steps up or down the ladder from its usual increment.
---@param usual string
---@param pace integer
local function take_time(usual, pace)
  for index, name in ipairs(INCREMENTS) do
    if name == usual then
      local increment = data.checks.increments[index + pace]
        or run.refuse("the task cannot go at that pace", "there is no such step on the ladder of times")
      local roll = increment.amount == 1 and data.checks.time or data.checks.time .. " × " .. increment.amount
      time.pass(roll, increment.unit, "task time")
    end
  end
end

---@type Procedure
return {
  about = "Any other skill check.",
  inputs = {
    { name = "skill", type = "integer", min = 0, about = "Its level; unskilled, if not given.", optional = true },
    { name = "jack", type = "integer", min = 0, about = "Jack of all Trades, for the unskilled.", default = 0 },
    { name = "characteristic", type = "integer", min = 0, about = "Its score.", default = 7 },
    { name = "difficulty", choices = lists.keys(data.checks.difficulties), default = "Average" },
    { name = "circumstances", type = "integer", about = "1 if they help, −1 if they hinder.", default = 0 },
    { name = "other_tasks", type = "integer", min = 0, about = "Done at the same time.", default = 0 },
    { name = "helper", type = "integer", about = "A helper's skill plus DM.", optional = true },
    { name = "increment", choices = INCREMENTS, about = "The task takes 1D6 of these.", optional = true },
    { name = "pace", type = "integer", min = -2, max = 2, about = "Steps slower, or below 0 faster.", default = 0 },
  },
  run = function(input)
    local help = input.helper and checks.effect("helper", input.difficulty, { skill = input.helper })
    local effect = checks.effect("check", input.difficulty, {
      skill = checks.skill(input.skill, input.jack),
      characteristic = checks.characteristic(input.characteristic),
      circumstances = input.circumstances,
      ["other tasks"] = input.other_tasks * data.checks.other_task,
      helper = help and data.checks.aid[checks.level(help)] or 0,
      pace = input.pace,
    })
    if input.increment then
      take_time(input.increment, input.pace)
    end
    return { level = checks.level(effect), effect = effect, success = effect >= 0 }
  end,
}

-- What a critical success or a failure does to a jump. Each is chosen by its name here.
local drive = require("lib.drive")
local harm = require("lib.harm")
local lists = require("lib.lists")

local outcomes = {}

---@type table<string, fun(jump: table)>
outcomes.critical = {
  uncounted = function(jump)
    jump.counts_as = 0
  end,
  faster = function(jump)
    jump.length = math.max(data.jump.time.least, jump.length - data.jump.faster_by)
  end,
  boost = function(jump)
    jump.boost = true
  end,
  interior = function(jump)
    jump.zone = data.zones.critical_exit
  end,
}

---@type table<string, fun(jump: table, missed: integer)>
outcomes.failure = {
  damage = function(_, missed)
    harm.consequence(missed)
  end,
  misjump = function(jump, missed)
    jump.astray = missed
  end,
  dilation = function(jump, missed)
    jump.dilation = missed * data.jump.dilation_per_shift
  end,
  discharge = function(jump, missed)
    jump.stays = true
    log.warn("The ship does not jump.")
    harm.stress(missed)
    run.step("discharge", { intensity = jump.base_difficulty })
  end,
}

--- Those of some benefits that would mean something for this drive and this jump.
---@param names string[]
---@param input table
---@return string[]
local function of_use(names, input)
  local useless, useful = { uncounted = not drive.kind().rests, interior = input.distance == 0 }, {}
  for _, name in ipairs(names) do
    if not useless[name] then
      table.insert(useful, name)
    end
  end
  return useful
end

---@type Input
outcomes.on_critical = {
  name = "on_critical",
  about = "The player's choice on a critical success.",
  ask = "A critical success. What does the pilot take?",
  choices = function(input)
    return of_use(lists.keys(outcomes.critical), input)
  end,
  default = function(input)
    return of_use(data.jump.usual_critical, input)[1] or "faster"
  end,
}

---@type Input
outcomes.on_failure = {
  name = "on_failure",
  about = "The game master's choice on a failure.",
  ask = "The jump fails. How?",
  choices = lists.keys(outcomes.failure),
  default = data.jump.usual_failure,
}

return outcomes

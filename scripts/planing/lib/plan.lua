-- Where a jump is aimed, how hard it is and how long it takes.
local aspects = require("lib.aspects")
local course = require("lib.course")
local words = require("lib.words")
local zones = require("lib.zones")

local plan = {}

--- What the Jump Calculation was made for, so that `jump` need not be told again.
---@return table
local function calculated()
  return (aspects.find(aspects.CALCULATION) or {}).course or {}
end

---@type Input
plan.zone = {
  name = "zone",
  choices = data.zones.order,
  about = "The zone to jump to, for a jump within this system.",
  optional = true,
}

---@type Input
plan.to = {
  name = "to",
  type = "place",
  about = "Where to; else where the Jump Calculation is for.",
  optional = true,
  default = function(_, given)
    return given.zone and state.place or calculated().to
  end,
  needed = function(input, given)
    return not calculated().distance and course.needs_destination(input, given) or nil
  end,
}

---@type Input
plan.distance = {
  name = "distance",
  type = "integer",
  min = 0,
  max = 10000,
  about = "Hexes apart; 1 is next door.",
  default = function(input)
    if input.to == state.place then
      return 0
    end
    return input.to == calculated().to and calculated().distance or course.distance(input)
  end,
}

--- The two ends of a jump.
---@param input table
---@return table jump Its `to`, `zone` and `distance`.
function plan.course(input)
  if input.distance > 0 then
    if input.zone then
      run.refuse("a jump between systems ends in the " .. data.zones.exit .. " zone", "leave out zone=, and `fly` on")
    end
    return { to = input.to, zone = data.zones.exit, distance = input.distance }
  end
  local zone = input.zone or calculated().distance == 0 and calculated().zone
  if input.to and input.to ~= state.place then
    run.refuse("distance=0 is a jump within this system", "leave out to=, or give a distance of 1 or more")
  elseif not zone or zone == zones.current() then
    run.refuse("the ship is already there", "give another system with to=, or another zone with zone=")
  end
  return { to = state.place, zone = zone, distance = 0 }
end

--- Works out a jump, and shows the working.
---@param input table
---@return table
function plan.make(input)
  local jump, rule = plan.course(input), data.jump.time
  local steps = jump.distance > 0 and jump.distance or zones.apart(zones.current(), jump.zone)
  local length = rule.base + rule.per_step_between * (steps - 1)
  jump.unit, jump.length = jump.distance > 0 and "day" or "hour", length - input.shave
  if jump.length < rule.least then
    run.refuse(
      string.format("a trip of %s cannot be cut below %d", words.count(length, jump.unit), rule.least),
      string.format("give shave=%d or less", length - rule.least)
    )
  end
  jump.planned_days = time.seconds(jump.length, jump.unit .. "s") / time.seconds(1, "days")

  -- The rules' Distance counts the hexes at both ends.
  jump.base_difficulty = jump.distance + 1 + ship.scale
  jump.difficulty = jump.base_difficulty
  local working = string.format("Distance %d + Scale %d", jump.distance + 1, ship.scale)
  for _, extra in ipairs({
    { "shaving", input.shave * data.jump.difficulty_per_shave },
    { "hazards", input.hazard },
    { "discharge", zones.radiation(zones.current()) },
  }) do
    if extra[2] ~= 0 then
      jump.difficulty = jump.difficulty + extra[2]
      working = string.format("%s %s %s %d", working, extra[2] > 0 and "+" or "−", extra[1], math.abs(extra[2]))
    end
  end
  log.say("Difficulty %d (%s), for a trip of %s.", jump.difficulty, working, words.count(jump.length, jump.unit))
  return jump
end

--- Whether the Jump Calculation is for this jump. One that named no destination fits any.
---@param jump table
---@return boolean
function plan.is_calculated(jump)
  local made_for = calculated()
  return aspects.find(aspects.CALCULATION) ~= nil
    and (not made_for.to or (made_for.to == jump.to and made_for.zone == jump.zone))
end

--- Removes the Jump Calculation, if there is one, and says why.
---@param why string
function plan.lose_calculation(why)
  if aspects.find(aspects.CALCULATION) then
    aspects.remove(aspects.CALCULATION)
    log.warn("The Jump Calculation is lost: %s.", why)
  end
end

return plan

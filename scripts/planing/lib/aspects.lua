-- The aspects that the crew can invoke.
local words = require("lib.words")

---@class Aspect
---@field name string
---@field free integer Free invokes left.
---@field boost? boolean Gone once it is used.
---@field roll? string The label of the only roll that it helps.
---@field made? Moment With `lasts`, for one that runs out by the clock.
---@field lasts? number Seconds.
---@field place? string Where one that ends with the scene was made.
---@field course? table What a Jump Calculation was made for.

local aspects = {}

aspects.CALCULATION = "Jump Calculation"

--- The aspects of the situation that still hold.
---@return Aspect[]
function aspects.in_play()
  local holding = {}
  for _, aspect in ipairs(state.situation) do
    if aspect.place == state.place or (aspect.lasts and time.since(aspect.made, "seconds") < aspect.lasts) then
      table.insert(holding, aspect)
    end
  end
  return holding
end

---@param name string
---@param among? Aspect[] Those in play, if not given.
---@return Aspect?
function aspects.find(name, among)
  for _, aspect in ipairs(among or aspects.in_play()) do
    if aspect.name == name then
      return aspect
    end
  end
end

---@param wanted fun(aspect: Aspect): any
local function keep(wanted)
  local kept = {}
  for _, aspect in ipairs(aspects.in_play()) do
    if wanted(aspect) then
      table.insert(kept, aspect)
    end
  end
  state.situation = kept
end

---@param name string
function aspects.remove(name)
  keep(function(aspect)
    return aspect.name ~= name
  end)
end

--- Puts an aspect in play, in place of any of the same name.
---@param aspect Aspect
function aspects.add(aspect)
  aspects.remove(aspect.name)
  if aspect.lasts then
    aspect.made = time.stamp()
  else
    aspect.place = state.place
  end
  table.insert(state.situation, aspect)
end

--- Ends all but those that run out by the clock.
function aspects.end_scene()
  keep(function(aspect)
    return aspect.lasts
  end)
end

--- What can be invoked on a roll, the free ones first. A fate point buys each aspect once a roll.
---@param label string
---@param paid table<string, boolean>
---@return Aspect[]
function aspects.invocable(label, paid)
  local all, free, costly, seen = aspects.in_play(), {}, {}, {}
  for _, name in ipairs(ship.aspects) do
    table.insert(all, { name = name, free = 0 })
  end
  for _, aspect in ipairs(all) do
    if not seen[aspect.name] and (aspect.roll or label) == label then
      if aspect.free > 0 then
        table.insert(free, aspect.roll and 1 or #free + 1, aspect)
      elseif not paid[aspect.name] and ledger.balance("fate_points") >= 1 then
        table.insert(costly, aspect)
      end
    end
    seen[aspect.name] = true
  end
  for _, aspect in ipairs(costly) do
    table.insert(free, aspect)
  end
  return free
end

---@param list Aspect[]
---@return string[]
function aspects.names(list)
  local names = {}
  for index, aspect in ipairs(list) do
    names[index] = aspect.name
  end
  return names
end

---@param aspect Aspect
---@return string
function aspects.describe(aspect)
  local parts = {}
  if aspect.course and aspect.course.to then
    table.insert(parts, "for " .. map.name(aspect.course.to))
  end
  if aspect.free > 0 then
    table.insert(parts, aspect.boost and "boost" or words.count(aspect.free, "free invoke"))
  end
  if aspect.lasts then
    table.insert(parts, time.describe(aspect.lasts - time.since(aspect.made, "seconds")) .. " left")
  end
  return aspect.name .. (#parts > 0 and " (" .. table.concat(parts, ", ") .. ")" or "")
end

return aspects

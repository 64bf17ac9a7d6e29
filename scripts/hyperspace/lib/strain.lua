-- Each person's hyperspace fatigue. A jump changes it only in asides, so that its odds stay quick.
local lists = require("lib.lists")
local people = require("lib.people")

local strain = {}

strain.DEAD = #data.fatigue.levels

---@param name string
---@return integer
function strain.level(name)
  return state.fatigue_levels[name] or 0
end

--- The level that shows, which is none under a medic's drugs.
---@param name string
---@return integer
function strain.felt(name)
  local level = strain.level(name)
  return (state.masked[name] and level < strain.DEAD) and 0 or level
end

---@param name string
---@return boolean
function strain.can_act(name)
  return strain.felt(name) < data.fatigue.helpless_level
end

--- Records something that will never go away.
---@param name string
---@param what string
function strain.scar(name, what)
  state.corruptions[name] = state.corruptions[name] or {}
  table.insert(state.corruptions[name], what)
end

---@param name string
function strain.corrupt_mind(name)
  strain.scar(name, dice.on(data.fumbles.mental, "mental corruption"))
end

--- Moves someone to a level, and tells what each new level does.
---@param name string
---@param level integer
function strain.set(name, level)
  for reached = strain.level(name) + 1, level do
    local effect = data.fatigue.levels[reached]
    local tell = reached >= data.fatigue.helpless_level and log.warn or log.note
    tell("%s is at fatigue %d, %s: %s.", name, reached, effect.name, effect.text)
    if effect.mental then
      strain.corrupt_mind(name)
    end
  end
  state.fatigue_levels[name] = level > 0 and level or nil
end

--- Makes someone's saves against fatigue.
---@param person table
---@param saves integer
function strain.save(person, saves)
  if person.native or strain.level(person.name) >= strain.DEAD then
    return
  end
  local after = run.step("fatigue", {
    who = person.name,
    saves = saves,
    will = people.figure(person, "will"),
    prescience = people.figure(person, "prescience"),
    level = strain.level(person.name),
  })
  strain.set(person.name, after.level)
end

--- Ends the masking that has run its time, counting days that are being played but have yet to pass.
---@param days_ahead number
function strain.wear_off(days_ahead)
  for _, name in ipairs(lists.keys(state.masked)) do
    if time.since(state.masked[name], "days", "aboard") + days_ahead >= data.fatigue.masking.days then
      state.masked[name] = nil
      log.say("%s's drugs wear off.", name)
      strain.set(name, math.min(strain.level(name) + 1, strain.DEAD))
    end
  end
end

--- Those aboard who have fatigue, and are alive to lose it.
---@return table[]
function strain.sufferers()
  local found = {}
  for _, person in ipairs(people.aboard()) do
    if strain.level(person.name) > 0 and strain.level(person.name) < strain.DEAD then
      table.insert(found, person)
    end
  end
  return found
end

---@param name string
---@return string
function strain.describe(name)
  local level = math.min(strain.level(name), strain.DEAD)
  local effect = level > 0 and data.fatigue.levels[level].name or "well"
  return string.format("%s %d (%s%s)", name, level, effect, strain.felt(name) < level and ", masked" or "")
end

--- The first Navigator who is fit to work.
---@return string?
function strain.fit_navigator()
  for _, navigator in ipairs(people.navigators()) do
    if strain.can_act(navigator.name) then
      return navigator.name
    end
  end
  return nil
end

return strain

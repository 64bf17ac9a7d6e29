-- The crew and passengers, and the figures on their sheets.
local lists = require("lib.lists")

local people = {}

--- The crew, and then the passengers.
---@return table[]
function people.aboard()
  local all = {}
  for _, member in ipairs(ship.crew) do
    table.insert(all, member)
  end
  for _, name in ipairs(lists.keys(state.passengers)) do
    table.insert(all, state.passengers[name])
  end
  return all
end

---@return string[]
function people.names()
  local names = {}
  for _, person in ipairs(people.aboard()) do
    table.insert(names, person.name)
  end
  return names
end

---@param name string?
---@param among table[]
---@return table?
local function called(name, among)
  for _, person in ipairs(among) do
    if name and string.lower(person.name) == string.lower(name) then
      return person
    end
  end
  return nil
end

--- Whoever aboard has a name, in any letter case.
---@param name string?
---@return table?
function people.find(name)
  -- Odds are quicker if the passengers, whom asides look at, are left unread.
  return called(name, ship.crew) or called(name, people.aboard())
end

--- The same, but there must be someone.
---@param name string?
---@return table
function people.named(name)
  if not name then
    run.refuse(
      "the ship has no Navigator who is fit to work",
      'give someone posts: ["navigator"] in ship.ron, or name anyone who has the power with navigator='
    )
  end
  return people.find(name)
    or run.refuse(
      "nobody aboard is called " .. name,
      "name one of those aboard: " .. table.concat(people.names(), ", ")
    )
end

---@param person table
---@return boolean
function people.is_navigator(person)
  for _, post in ipairs(person.posts or {}) do
    if post == "navigator" then
      return true
    end
  end
  return false
end

---@return table[]
function people.navigators()
  local found = {}
  for _, member in ipairs(ship.crew) do
    if people.is_navigator(member) then
      table.insert(found, member)
    end
  end
  return found
end

--- The modifier for a score from 3 to 18. A passenger has no scores.
---@param score integer?
---@return integer
function people.modifier(score)
  return score and dice.lookup(data.characters.modifier, score) or 0
end

--- What the sheet says, or else what a Navigator has by level.
---@param person table
---@param figure "will"|"fortitude"|"prescience"
---@return integer
function people.figure(person, figure)
  return person[figure]
    or people.is_navigator(person) and dice.lookup(data.characters.navigator[figure], person.level)
    or 0
end

--- A roll's label, with whose it is.
---@param label string
---@param who string?
---@return string
function people.label(label, who)
  return who and label .. ": " .. who or label
end

return people

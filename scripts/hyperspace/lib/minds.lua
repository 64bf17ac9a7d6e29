-- What each Navigator knows, and what hyperspace has done to them.
local course = require("lib.course")
local lists = require("lib.lists")
local people = require("lib.people")
local strain = require("lib.strain")

local minds = {}

--- From the best die to the worst.
---@type string[]
minds.FAMILIARITIES = lists.keys(data.astrogation.die)
table.sort(minds.FAMILIARITIES, function(one, other)
  return data.astrogation.die[one] > data.astrogation.die[other]
end)

---@type Input
minds.navigator = {
  name = "navigator",
  type = "text",
  about = "The first Navigator who is fit, if not given.",
  optional = true,
  default = strain.fit_navigator,
}

--- The same, for an aside. It may not refuse a wrong name, so the input does.
---@type Input
minds.navigator_aboard = {
  name = "navigator",
  choices = people.names,
  about = minds.navigator.about,
  default = strain.fit_navigator,
}

--- Someone's record, to read.
---@param name string
---@return table
function minds.of(name)
  return state.minds[name] or { known = {}, forgotten = {}, attunement = 0, unstuck = 0, aged = 0 }
end

--- Someone's record, to change.
---@param name string
---@return table
function minds.open(name)
  state.minds[name] = minds.of(name)
  return state.minds[name]
end

---@param one string
---@param other string?
---@return string
function minds.better(one, other)
  return other and data.astrogation.die[other] > data.astrogation.die[one] and other or one
end

---@param person table
---@param place string
---@return string
function minds.familiarity(person, place)
  local born = string.lower(person.birth_system or "")
  if born == string.lower(place) or born == string.lower(map.name(place)) then
    return "home"
  end
  return minds.of(person.name).known[place] or settings.assumed_familiarity
end

--- Records a familiarity, if it is better than the one that they have.
---@param person table
---@param place string
---@param familiarity string
function minds.learn(person, place, familiarity)
  local before = minds.familiarity(person, place)
  if place ~= course.UNNAMED and minds.better(before, familiarity) ~= before then
    minds.open(person.name).known[place] = familiarity
    log.say("%s now knows %s: %s, d%d.", person.name, map.name(place), familiarity, data.astrogation.die[familiarity])
  end
end

--- The highest natural roll that is a fumble on a trip.
---@param person table
---@param from string
---@param to string
---@return integer
function minds.fumble_range(person, from, to)
  local homely = minds.familiarity(person, from) == "home" or minds.familiarity(person, to) == "home"
  return 1 + (homely and 0 or minds.of(person.name).attunement)
end

return minds

local course = require("lib.course")
local hyperfuel = require("lib.hyperfuel")
local lists = require("lib.lists")
local minds = require("lib.minds")
local people = require("lib.people")
local strain = require("lib.strain")
local whereabouts = require("lib.whereabouts")

---@return string
local function stage()
  local transit, bound = whereabouts.transit(), whereabouts.bound()
  local to = map.name((transit or bound or {}).to or course.UNNAMED)
  if transit then
    return string.format("day %s of %s in hyperspace, bound for %s", transit.day, transit.days, to)
  end
  local here = whereabouts.adrift() and "in deep space"
    or state.approach and state.approach .. " h from the planet"
    or "at the planet"
  return bound and string.format("%s, %s short of %s", here, whereabouts.hexes(bound.hexes), to) or here
end

---@param name string
---@return string
local function knowledge(name)
  local mind = minds.of(name)
  return lists.join(lists.keys(mind.known), function(place)
    return string.format("%s (%s)", map.name(place), mind.known[place])
  end)
end

--- All that hyperspace has done to someone, but for fatigue.
---@param name string
---@return string
local function afflictions(name)
  local mind, lost, words = minds.of(name), state.power_lost[name], {}
  if lost and time.since(lost, "days", "aboard") < data.astrogation.lost_days then
    table.insert(words, "has lost the power for now")
  end
  if mind.attuned_to then
    table.insert(words, string.format("attuned to %s (+%d)", map.name(mind.attuned_to), mind.attunement))
  end
  if mind.unstuck > 0 then
    table.insert(words, string.format("unstuck in time (1d%d; age %+d so far)", mind.unstuck, mind.aged))
  end
  for _, place in ipairs(lists.keys(mind.forgotten)) do
    table.insert(words, string.format("−%dd to reach %s", mind.forgotten[place], map.name(place)))
  end
  for _, corruption in ipairs(state.corruptions[name] or {}) do
    table.insert(words, corruption)
  end
  return table.concat(words, "; ")
end

---@type Procedure
return {
  about = "This system's part of `status`.",
  step = true,
  quote = true,
  run = function()
    local rows, tired = {}, {}
    table.insert(rows, { "Voyage", stage() })
    table.insert(rows, {
      "Tanks",
      string.format("%s of %s, at jump-%d", hyperfuel.aboard(), whereabouts.hexes(hyperfuel.capacity()), ship.jump),
    })
    for _, person in ipairs(people.aboard()) do
      if strain.level(person.name) > 0 then
        table.insert(tired, person.name)
      end
    end
    table.insert(rows, { "Fatigue", #tired > 0 and lists.join(tired, strain.describe) or "none" })
    for _, person in ipairs(people.aboard()) do
      table.insert(rows, { person.name, afflictions(person.name) })
      table.insert(rows, { person.name .. " knows", knowledge(person.name) })
    end
    table.insert(rows, {
      "Star lanes",
      lists.join(state.star_lanes, function(lane)
        return map.name(lane.from) .. " to " .. map.name(lane.to)
      end),
    })
    table.insert(rows, {
      "Passengers",
      lists.join(lists.keys(state.passengers), function(name)
        return string.format("%s (%s)", name, state.passengers[name].passage)
      end),
    })
    table.insert(rows, {
      "Cargo",
      lists.join(lists.keys(state.consignments), function(what)
        return state.consignments[what].kilos .. " kg of " .. what
      end),
    })
    return rows
  end,
}

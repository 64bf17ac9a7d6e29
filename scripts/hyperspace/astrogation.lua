local casting = require("lib.casting")
local course = require("lib.course")
local minds = require("lib.minds")
local people = require("lib.people")
local whereabouts = require("lib.whereabouts")

---@param input table
---@return string
local function best_familiarity(input)
  local navigator = people.find(input.navigator)
  local own = navigator and minds.familiarity(navigator, input.to or course.UNNAMED) or settings.assumed_familiarity
  return minds.better(own, input.log and dice.lookup(data.astrogation.log, input.log))
end

---@type Procedure
return {
  about = "The astrogation check alone, with none of its consequences.",
  inputs = {
    course.to,
    minds.navigator,
    { name = "log", type = "integer", min = 1, about = "The generation of a log of the route.", optional = true },
    {
      name = "familiarity",
      choices = minds.FAMILIARITIES,
      about = "How well the Navigator knows the destination.",
      default = best_familiarity,
    },
    { name = "bonus", type = "integer", about = "All the Navigator's own modifiers, as one figure.", optional = true },
    { name = "psiburn", type = "integer", min = 0, about = "Points burnt, for +1 each.", optional = true },
    { name = "luck_burn", type = "integer", min = 0, about = "Luck spent, for +1 each.", optional = true },
    {
      name = "minutes",
      type = "number",
      min = 0,
      about = "Extra concentration. Each minute lifts the cap on the result by 1.",
      default = data.astrogation.usual_minutes,
    },
  },
  run = function(input)
    local navigator, to = people.named(input.navigator), input.to or course.UNNAMED
    local mind = minds.of(navigator.name)
    local modifiers = input.bonus and { bonus = input.bonus }
      or {
        level = navigator.level,
        ability = people.modifier(navigator.psi_ability),
        attuned = mind.attuned_to == to and mind.attunement or nil,
      }
    modifiers.Psiburn, modifiers.Luck = input.psiburn, input.luck_burn
    local forgotten = mind.forgotten[to] or 0
    if forgotten > 0 then
      log.say("%s has forgotten things about %s: −%dd.", navigator.name, map.name(to), forgotten)
    end
    local band = casting.roll({
      sides = dice.step(data.characters.dice_chain, data.astrogation.die[input.familiarity], -forgotten),
      modifiers = modifiers,
      minutes = input.minutes,
      fumble_range = minds.fumble_range(navigator, whereabouts.origin(), to),
    })
    return { band = band }
  end,
}

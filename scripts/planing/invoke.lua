local aspects = require("lib.aspects")
local fate = require("lib.fate")
local lists = require("lib.lists")
local words = require("lib.words")

local NONE = "none"

--- The Jump Calculation's free invokes are lost if they are kept, so they are always worth using.
---@param input table
---@return string
local function suggestion(input)
  local first = aspects.invocable(input.roll.label, input.paid)[1]
  local wanted = first and ((first.roll and first.free > 0) or (input.shifts < 0 and input.spend > 0))
  return wanted and first.name or NONE
end

--- Uses a free invoke if the aspect has one, and else a fate point.
---@param aspect Aspect
---@param paid table<string, boolean>
local function pay_for(aspect, paid)
  if aspect.boost then
    aspects.remove(aspect.name)
  elseif aspect.free > 0 then
    aspect.free = aspect.free - 1
  else
    ledger.use("fate_points", 1, "fate point")
    paid[aspect.name] = true
  end
end

---@type Procedure
return {
  about = "Offer one invoke on a roll that has been made.",
  step = true,
  inputs = {
    { name = "roll", type = "table", about = "The roll, as lib/fate.lua describes it." },
    { name = "shifts", type = "integer", about = "How it stands." },
    { name = "paid", type = "table", about = "The aspects that a fate point has bought on this roll.", default = {} },
    fate.spend,
    {
      name = "aspect",
      ask = "Invoke an aspect?",
      choices = function(input)
        return { NONE, unpack(input.roll.aspects) }
      end,
      default = suggestion,
    },
    { name = "effect", ask = "For the bonus, or a reroll?", choices = { "bonus", "reroll" }, default = "bonus" },
  },
  run = function(input)
    local roll, shifts, spend = input.roll, input.shifts, input.spend
    local offered = aspects.invocable(roll.label, input.paid)
    if shifts >= roll.enough or #offered == 0 then
      return { shifts = shifts, done = true }
    end
    log.say("To invoke: %s. Fate points: %d.", lists.join(offered, aspects.describe), ledger.balance("fate_points"))
    local aspect = aspects.find(input.aspect, offered)
    if not aspect then
      if input.aspect ~= NONE then
        log.say("%s cannot be invoked again, and the roll stands.", input.aspect)
      end
      return { shifts = shifts, done = true }
    end

    if not (aspect.roll and aspect.free > 0) then
      spend = math.max(0, spend - 1)
    end
    pay_for(aspect, input.paid)
    if input.effect == "reroll" then
      shifts = dice.check(data.fate.dice, roll.difficulty, roll.label .. ": reroll", roll.modifiers)
    else
      roll.modifiers.invokes = roll.modifiers.invokes + data.fate.invoke
      shifts = shifts + data.fate.invoke
      log.say("With +%d for %s, the roll %s.", data.fate.invoke, aspect.name, words.standing(shifts))
    end
    return { roll = roll, shifts = shifts, paid = input.paid, spend = spend }
  end,
}

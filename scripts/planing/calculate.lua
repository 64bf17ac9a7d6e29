local aspects = require("lib.aspects")
local fate = require("lib.fate")
local passage = require("lib.passage")
local plan = require("lib.plan")
local words = require("lib.words")

---@type Procedure
return {
  about = "Turn the drive on and create the Jump Calculation aspect, for free invokes on the jump.",
  inputs = {
    plan.to,
    plan.zone,
    plan.distance,
    {
      name = "by",
      choices = ship.calculator and { "crew", "calculator" } or { "crew" },
      about = "Who works it out; the calculator, if the ship has one that is as good as the crew.",
      default = ship.calculator and ship.calculator >= fate.best("piloting") and "calculator" or "crew",
    },
    {
      name = "piloting",
      type = "integer",
      about = "Their skill, or the calculator's rating.",
      default = function(input)
        return input.by == "calculator" and ship.calculator or fate.best("piloting")
      end,
    },
    { name = "stressed", type = "boolean", about = "Whether there is danger or haste.", default = false },
    fate.invokes,
    fate.spend,
  },
  run = function(input)
    passage.expect_under_way()
    local aim = plan.course(input)
    local needs = data.jump.calculation[input.stressed and "stressed" or "calm"]
    if input.stressed then
      log.note(input.by == "crew" and "This takes the pilot's or navigator's action." or "This takes nobody's action.")
    end
    local skill = { [input.by == "crew" and "Piloting" or "calculator"] = input.piloting }
    local total = needs[1] + fate.roll("calculation", needs[1], skill, input, needs[#needs] - needs[1])
    local invokes = 0
    for _, needed in ipairs(needs) do
      invokes = invokes + (total >= needed and 1 or 0)
    end

    aspects.remove(aspects.CALCULATION)
    if invokes > 0 then
      aspects.add({ name = aspects.CALCULATION, free = invokes, roll = "jump", course = aim })
      log.say("The Jump Calculation has %s, until the ship moves.", words.count(invokes, "free invoke"))
    else
      log.say("The figures do not come out, and there is no Jump Calculation.")
    end
    return { invokes = invokes }
  end,
}

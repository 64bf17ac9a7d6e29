local lists = require("lib.lists")

--- A figure from courses.ron, rolled only if it has dice in it.
---@param figure string
---@param label string
---@return number
local function amount(figure, label)
  return tonumber(figure) or dice.roll(figure, label)
end

---@type Procedure
return {
  about = "How long a jump takes: seconds outside, and days aboard.",
  step = true,
  inputs = {
    { name = "kind", choices = lists.keys(data.courses.kinds), about = "The course.", default = "late" },
    { name = "early", type = "boolean", about = "Whether the Judge allows an early arrival.", default = false },
    { name = "efficiency", type = "number", min = 1, about = "Crew or wind, as a percentage.", default = 100 },
    { name = "days_late", type = "number", about = "What a misfire adds outside.", default = 0 },
  },
  run = function(input)
    local kind, week = data.courses.kinds[input.kind], data.courses.week
    local unit = kind.unit or "days"
    local outside = time.seconds(amount(kind.outside, unit == "hours" and "hours outside" or "days outside"), unit)
    -- Efficiency is the speed on one day of the seven.
    outside = outside * (week - 1 + 100 / input.efficiency) / week + time.seconds(input.days_late, "days")
    if input.early and kind.early then
      outside = outside - time.seconds(amount(kind.early, "days early"), "days")
    end
    return { outside = math.floor(outside + 0.5), days = amount(kind.aboard, "days aboard") }
  end,
}

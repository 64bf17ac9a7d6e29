--- The seconds in those of some inputs that were given, each of which is named for its unit.
---@param input table
---@param units string[]
---@return number
local function seconds_in(input, units)
  local seconds = 0
  for _, unit in ipairs(units) do
    seconds = seconds + time.seconds(input[unit] or 0, unit)
  end
  return seconds
end

---@type Procedure
return {
  about = "Let time pass. Bills fall due as it does.",
  inputs = {
    { name = "for", type = "duration", from_now = true, about = "A length such as 2w or 1d 12h.", optional = true },
    { name = "days", type = "number", min = 0, optional = true },
    { name = "hours", type = "number", min = 0, optional = true },
    { name = "weeks", type = "number", min = 0, optional = true },
    { name = "months", type = "number", min = 0, optional = true },
    { name = "years", type = "number", min = 0, optional = true },
    { name = "until", type = "date", about = "A date to wait for.", optional = true },
  },
  run = function(input)
    if
      not (input.days or input.hours or input.weeks or input.months or input.years or input["for"] or input["until"])
    then
      run.refuse("nothing says how long to wait", "add days=3, for=2w or until=DATE")
    end
    local months = seconds_in(input, { "months", "years" }) / time.seconds(1, "months")
    local seconds = time.ahead(months, "months") + seconds_in(input, { "days", "hours", "weeks" }) + (input["for"] or 0)
    if input["until"] then
      if input["until"] < time.now() then
        run.refuse(
          time.date(input["until"]) .. " has already begun",
          "to set the date back: correct figure=date to=DATE"
        )
      end
      seconds = seconds + input["until"] - time.now()
    end
    time.pass(seconds, "seconds", "waiting")
  end,
}

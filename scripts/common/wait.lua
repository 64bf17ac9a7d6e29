local UNITS = { "days", "hours", "weeks", "months", "years" }

---@type Procedure
return {
  about = "Let time pass. Bills fall due as it does.",
  inputs = {
    { name = "days", type = "number", min = 0, optional = true },
    { name = "hours", type = "number", min = 0, optional = true },
    { name = "weeks", type = "number", min = 0, optional = true },
    { name = "months", type = "number", min = 0, optional = true },
    { name = "years", type = "number", min = 0, optional = true },
    { name = "for", type = "duration", about = "A length such as 2w or 1d 12h.", optional = true },
    { name = "until", type = "date", about = "A date to wait for.", optional = true },
  },
  run = function(input)
    local seconds = input["for"]
    for _, unit in ipairs(UNITS) do
      if input[unit] then
        seconds = (seconds or 0) + time.seconds(input[unit], unit)
      end
    end
    if input["until"] then
      if input["until"] < time.now() then
        run.refuse(
          time.date(input["until"]) .. " has already begun",
          "to set the date back: correct figure=date to=DATE"
        )
      end
      seconds = (seconds or 0) + input["until"] - time.now()
    end
    if not seconds then
      run.refuse("nothing says how long to wait", "add days=3, for=2w or until=DATE")
    end
    time.pass(seconds, "seconds", "waiting")
  end,
}

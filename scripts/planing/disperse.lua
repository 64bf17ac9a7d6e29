local zones = require("lib.zones")

---@type Procedure
return {
  about = "Weaken this system's discharges faster than time does, by whatever means the story allows.",
  inputs = { { name = "by", type = "integer", min = 1, about = "The intensity to take off each.", default = 1 } },
  run = function(input)
    local discharges = zones.discharges()
    if #discharges == 0 then
      run.refuse("there is no discharge in this system", "`status` lists any that there are")
    end
    for _, discharge in ipairs(discharges) do
      discharge.intensity = discharge.intensity - input.by
      local left = zones.intensity(discharge)
      log.say("The discharge from the %s zone is %s.", discharge.zone, left > 0 and "down to " .. left or "gone")
    end
  end,
}

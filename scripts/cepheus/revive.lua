local checks = require("lib.checks")
local crew = require("lib.crew")

---@type Procedure
return {
  about = "Wake passengers from low berths, where they have not aged.",
  inputs = {
    { name = "sleepers", type = "integer", min = 1, max = 1000, default = 1 },
    { name = "endurance", type = "integer", about = "Each sleeper's Endurance DM.", default = 0 },
    { name = "aided", type = "boolean", about = "Whether a medic helps.", default = crew.has("medic") },
    {
      name = "medicine",
      type = "integer",
      about = "The medic's skill plus Education DM.",
      default = checks.best("medicine"),
    },
  },
  run = function(input)
    local deaths = run.times(input.sleepers, "revive_one", input).deaths
    if deaths > 0 then
      log.note("%d of the %d sleepers did not wake.", deaths, input.sleepers)
    end
    return { deaths = deaths }
  end,
}

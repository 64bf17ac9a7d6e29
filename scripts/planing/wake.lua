local words = require("lib.words")
local zones = require("lib.zones")

---@type Procedure
return {
  about = "Another ship comes out of Zip Space in this system, and leaves a wake.",
  inputs = {
    { name = "ship", type = "text", about = "Whose wake it is.", default = "another ship" },
    { name = "planing", type = "integer", min = 1, max = 1000, about = "That ship's Planing.", default = 2 },
    { name = "zone", choices = data.zones.order, about = "Where it comes out.", default = data.zones.exit },
  },
  run = function(input)
    zones.tidy()
    local wake = { ship = input.ship, intensity = input.planing, place = state.place, zone = input.zone }
    wake.made = time.stamp()
    table.insert(state.wakes, wake)
    local hours = input.planing * data.zones.wake.hours_per_planing
    log.say("The wake of %s has intensity %d, and lasts %s.", input.ship, input.planing, words.count(hours, "hour"))
  end,
}

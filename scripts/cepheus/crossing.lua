local flight = require("lib.flight")
local lists = require("lib.lists")

---@type Procedure
return {
  about = "Fly a distance through normal space.",
  inputs = {
    { name = "distance", choices = lists.keys(flight.named()), about = "A distance by name.", optional = true },
    {
      name = "km",
      type = "number",
      min = 0,
      default = function(input)
        return flight.named()[input.distance or "orbit"]
      end,
    },
    flight.thrust,
  },
  run = function(input)
    local seconds = flight.fly(input.km, input.thrust, "crossing")
    if seconds > time.seconds(1, "weeks") then
      log.note("A jump within the system would be quicker: jump distance=0")
    end
    return { seconds = seconds, rounded = flight.rounded(input.km, input.thrust) }
  end,
}

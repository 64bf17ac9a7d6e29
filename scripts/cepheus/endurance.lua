local damage = require("lib.damage")
local loads = require("lib.loads")
local tanks = require("lib.tanks")

---@type Procedure
return {
  about = "How long life support can hold out.",
  quote = true,
  inputs = {
    {
      name = "people",
      type = "integer",
      min = 1,
      default = function()
        return math.max(1, loads.people())
      end,
    },
    {
      name = "powered",
      type = "boolean",
      default = function()
        return tanks.aboard() > 0 and damage.hits("power_plant") < damage.limit("power_plant")
      end,
    },
  },
  run = function(input)
    local rules = data.trade.endurance
    local supplies = (state.cargo.supplies or 0) * data.prices.supplies.person_months * rules.comfortable
    local person_hours = ship.staterooms * rules.utmost + supplies
    local most = input.powered and math.huge or rules.unpowered
    local hours = math.min(most, person_hours / input.people)
    local comfort = math.min(most, (ship.staterooms * rules.comfortable + supplies) / input.people)
    log.say(
      "%d people last %s in comfort, and %s at a push.",
      input.people,
      time.describe(comfort * 3600),
      time.describe(hours * 3600)
    )
    if ship.emergency_berths > 0 then
      log.note(
        "The emergency berths can take %d people, who then need no air.",
        ship.emergency_berths * rules.emergency_berth
      )
    end
    return { person_hours = person_hours, hours = math.floor(hours), comfortable_hours = math.floor(comfort) }
  end,
}

local crew = require("lib.crew")
local flight = require("lib.flight")
local lists = require("lib.lists")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Pay for the berth, and fly out to the jump point.",
  inputs = {
    { name = "diameters", type = "number", min = 0, about = "How far out.", default = data.jump.safe_diameters },
    {
      name = "body",
      about = "What the ship has to get clear of.",
      choices = { "world", unpack(lists.keys(data.flight.bodies)) },
      default = function()
        return state.body or "world"
      end,
    },
    flight.thrust,
  },
  run = function(input)
    voyage.expect_normal_space()
    crew.muster()
    voyage.undock()
    local world = worlds.here()
    local diameter = data.flight.bodies[input.body] or flight.diameter(world.size)
    flight.fly(diameter * input.diameters, input.thrust, "flight out")
    if input.body == "world" and worlds.services(world.port).busy then
      run.aside("encounter")
    end
    state.stage = "outbound"
  end,
}

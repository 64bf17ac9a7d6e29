local flight = require("lib.flight")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Fly in, dock, and be paid for what was carried.",
  inputs = {
    { name = "at", type = "place", about = "The name of this system, if the ship does not know it.", optional = true },
    { name = "port", choices = worlds.CLASSES, about = "Its port's class, if no map says.", optional = true },
    { name = "size", type = "integer", min = 0, about = "Its world's size code, if no map says.", optional = true },
    flight.thrust,
  },
  run = function(input)
    voyage.expect_normal_space()
    if state.stage == "docked" then
      run.refuse("the ship is already in port", "to say what this port is like: correct figure=system.port to=C")
    end
    local is_near = state.stage == "in orbit"
    if input.at then
      state.place, state.stage = input.at, "inbound"
    end
    state.system.port, state.system.size = input.port or state.system.port, input.size or state.system.size
    local world = worlds.here()
    if world.empty then
      run.refuse("no world is known to be here", "if there is one: arrive port=CLASS")
    end

    if not is_near then
      flight.fly(flight.diameter(world.size) * data.jump.safe_diameters, input.thrust, "flight in")
    end
    local port = worlds.services(world.port)
    if port.busy then
      run.aside("encounter")
    end
    state.stage, state.body, state.voyage, state.offers = "docked", nil, nil, nil
    state.docked = port.berths and time.stamp() or nil
    return run.step("deliver")
  end,
}

local zones = require("lib.zones")

---@type Procedure
return {
  about = "A drive discharges in this system, as another ship's may when its jump fails.",
  inputs = {
    { name = "intensity", type = "integer", about = "The failed jump's Distance + Scale." },
    { name = "scale", type = "integer", about = "That ship's Scale.", default = ship.scale },
    { name = "zone", choices = data.zones.order, about = "Where that ship is.", default = zones.current },
  },
  run = function(input)
    zones.tidy()
    local discharge = {
      intensity = input.intensity,
      reach = math.max(0, input.scale) * data.zones.discharge.zones_per_scale,
      place = state.place,
      zone = input.zone,
      made = time.stamp(),
    }
    table.insert(state.discharges, discharge)
    local filled = table.concat(zones.filled_by(discharge), ", ")
    log.warn("A discharge of intensity %d fills these zones: %s.", input.intensity, filled)
    log.note("Jumps and manoeuvres in it are harder by its intensity, and it may harm the Systems of ships that enter.")
  end,
}

local tanks = require("lib.tanks")

---@type Procedure
return {
  about = "The weekly bill for the power plant. It burns unrefined fuel first.",
  step = true,
  run = function()
    local is_dry = tanks.burn(ship.plant_fuel, "unrefined", "power plant") < ship.plant_fuel
    if is_dry and not state.plant_is_dry then
      log.warn("The power plant has run out of fuel. Away from port, `endurance` says how long life support lasts.")
    end
    state.plant_is_dry = is_dry
  end,
}

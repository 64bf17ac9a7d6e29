local tanks = require("lib.tanks")

---@type Procedure
return {
  run = function()
    return {
      range = ship.jump,
      tank = ship.tank,
      grades = { "refined", "unrefined" },
      aboard = { ledger.balance("refined_fuel"), ledger.balance("unrefined_fuel") },
      burn_per_parsec = tanks.needed_for(1),
      upkeep = ship.plant_fuel * data.trader.weeks_per_leg,
    }
  end,
}

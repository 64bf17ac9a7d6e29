local hyperfuel = require("lib.hyperfuel")

---@type Procedure
return {
  run = function()
    return { range = ship.jump, tank = hyperfuel.capacity(), aboard = { hyperfuel.aboard() }, burn_per_parsec = 1 }
  end,
}

local hyperfuel = require("lib.hyperfuel")
local whereabouts = require("lib.whereabouts")

---@return number
local function room()
  return math.max(0, hyperfuel.round(hyperfuel.capacity() - hyperfuel.aboard()))
end

---@type Procedure
return {
  about = "Buy fuel.",
  inputs = {
    { name = "hexes", type = "number", min = 0, about = "Enough to fill the tanks, if not given.", default = room },
  },
  run = function(input)
    whereabouts.expect_system()
    if input.hexes > room() then
      local reason = string.format("the tanks have room for %s, not %s", ledger.show(room(), "hyperfuel"), input.hexes)
      run.refuse(reason, "leave out hexes= to fill them")
    end
    local hexes = ledger.stock("hyperfuel", input.hexes, "fuel bought")
    return { hexes = hexes, cost = ledger.pay("fuel", hyperfuel.price(hexes), "fuel") }
  end,
}

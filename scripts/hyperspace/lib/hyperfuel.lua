-- Fuel, which is measured in the hexes that it is good for.
local hyperfuel = {}

---@return number
function hyperfuel.aboard()
  return ledger.balance("hyperfuel")
end

---@return number
function hyperfuel.capacity()
  return ship.jump * ship.jumps_of_fuel
end

---@param hexes number
---@return number
function hyperfuel.round(hexes)
  return ledger.round(hexes, "hyperfuel")
end

--- What fuel for some hexes costs: its share of a jump of full range.
---@param hexes number
---@return number
function hyperfuel.price(hexes)
  local fuel = data.prices.fuel
  return fuel.per_hit_die * ship.hit_dice * fuel.per_size_category ^ ship.size_category * hexes / math.max(1, ship.jump)
end

return hyperfuel

-- The costs that come every month, whatever the ship does.
local monthly = {}

--- The price that the mortgage is on.
---@return number
function monthly.financed()
  return math.max(0, ship.price - ship.shares * data.prices.mortgage.ship_share)
end

---@return number
function monthly.mortgage()
  return state.payments_left > 0 and ledger.round(monthly.financed() / data.prices.mortgage.divisor) or 0
end

---@return number
function monthly.life_support()
  return ship.staterooms * data.prices.stateroom_upkeep + ship.low_berths * data.prices.low_berth_upkeep
end

---@return number
function monthly.maintenance()
  return ledger.round(ship.price * data.prices.maintenance / 12)
end

monthly.FUND = "assets:maintenance fund"

return monthly

-- The ways to fill the tanks at a world, for routes and forecasts.
local flight = require("lib.flight")
local worlds = require("lib.worlds")

local sources = {}

local REFINING = " and refine"

--- Refined fuel first, and the quickest first within a grade. Grade 1 is refined and 2 unrefined.
---@param world World
---@return { name: string, grade: integer, price: number, days: number }[]
function sources.at(world)
  local sold, raw, all = worlds.services(world.port).fuel, {}, {}
  if sold == "refined" then
    table.insert(all, { name = "buy refined", grade = 1, price = data.prices.refined_fuel, days = 0 })
  end
  if sold ~= "none" then
    table.insert(raw, { name = "buy unrefined", grade = 2, price = data.prices.unrefined_fuel, days = 0 })
  end
  if (world.hydrographics or 0) > 0 and (sold == "none" or data.trader.water_at_ports) then
    table.insert(raw, { name = "take water", grade = 2, price = 0, days = 0 })
  end
  if ship.scoops and ship.thrust > 0 and (world.gas_giants or 0) > 0 then
    local seconds = flight.seconds(data.flight.distances[data.trader.gas_giant], ship.thrust)
    table.insert(raw, { name = "skim", grade = 2, price = 0, days = seconds / time.seconds(1, "days") })
  end
  for _, way in ipairs(ship.refines > 0 and raw or {}) do
    table.insert(
      all,
      { name = way.name .. REFINING, grade = 1, price = way.price, days = way.days + ship.tank / ship.refines }
    )
  end
  for _, way in ipairs(raw) do
    table.insert(all, way)
  end
  return all
end

--- Fills the tanks in one of those ways.
---@param name string
function sources.fill(name)
  local way, refines = string.gsub(name, REFINING .. "$", "")
  if way == "skim" then
    run.step("crossing", { distance = data.trader.gas_giant })
    run.step("skim")
  elseif way == "take water" then
    run.step("take_water")
  else
    run.step("refuel", { grade = way == "buy refined" and "refined" or "unrefined" })
  end
  if refines > 0 then
    run.step("refine")
  end
end

return sources

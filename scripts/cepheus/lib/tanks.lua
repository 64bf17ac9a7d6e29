-- The fuel aboard.
local tanks = {}

---@return number
function tanks.aboard()
  return ledger.balance("refined_fuel") + ledger.balance("unrefined_fuel")
end

---@return number
function tanks.room()
  local destroyed = (state.hits.fuel or 0) >= #data.damage.systems.fuel.hits
  return destroyed and 0 or math.max(0, ledger.round(ship.tank - tanks.aboard(), "refined_fuel"))
end

--- Anything under a parsec counts as one.
---@param distance number
---@return integer
function tanks.jump_number(distance)
  return math.max(1, math.ceil(distance))
end

---@param distance number
---@return number
function tanks.needed_for(distance)
  return ledger.round(ship.tons * data.jump.fuel_per_parsec * tanks.jump_number(distance), "refined_fuel")
end

--- The longest jump that the drive and the fuel aboard allow.
---@return integer
function tanks.reach()
  return math.min(ship.jump, math.floor(tanks.aboard() / tanks.needed_for(1)))
end

--- Burns one grade, and then the other. Returns the tons that there were to burn.
---@param tons number
---@param first "refined"|"unrefined"
---@param memo string
---@return number
function tanks.burn(tons, first, memo)
  local burnt = 0
  for _, grade in ipairs({ first, first == "refined" and "unrefined" or "refined" }) do
    local unit = grade .. "_fuel"
    burnt = burnt + ledger.use(unit, math.max(0, math.min(tons - burnt, ledger.balance(unit))), memo)
  end
  return burnt
end

---@param tons number
---@param grade "refined"|"unrefined"
---@param memo string
function tanks.fill(tons, grade, memo)
  if tons > tanks.room() then
    run.refuse(
      string.format("the tanks have room for %s tons, not %s", tanks.room(), tons),
      "leave out tons= to fill them"
    )
  end
  ledger.stock(grade .. "_fuel", tons, memo)
end

---@type Input
tanks.tons =
  { name = "tons", type = "number", min = 0, about = "Enough to fill the tanks, if not given.", default = tanks.room }

return tanks

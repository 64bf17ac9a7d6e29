local damage = require("lib.damage")
local lists = require("lib.lists")
local tanks = require("lib.tanks")

local POINTS = { armor = "hull", hull = "structure" }

---@param percent number
local function lose_cargo(percent)
  local kept = 1 - percent / 100
  for goods, tons in pairs(state.cargo) do
    state.cargo[goods] = kept > 0 and ledger.round(tons * kept) or nil
  end
  for _, load in ipairs(state.loads) do
    if load.kind == "freight" then
      load.count = ledger.round(load.count * kept)
    end
  end
  log.note("%d%% of the cargo is lost. Lost freight is not paid for.", percent)
end

---@type Procedure
return {
  about = "Put a hit on one of the ship's systems.",
  inputs = {
    {
      name = "system",
      choices = function()
        return { "structure", "hull", "armor", "crew", unpack(lists.keys(data.damage.systems)) }
      end,
    },
  },
  run = function(input)
    local system = input.system
    if system == "crew" then
      return run.aside("crew_hit")
    end
    while system ~= "structure" and damage.hits(system) >= damage.limit(system) do
      local further = POINTS[system] or data.damage.systems[system].further
      log.say("There is no %s left to hit, so the %s takes it.", damage.name(system), further)
      system = further
    end
    state.hits[system] = math.min(damage.hits(system) + 1, damage.limit(system))
    log.warn("Hit on the %s.", damage.describe(system))
    if damage.destroyed() then
      log.warn("The ship is destroyed.")
    end

    local row = damage.row(system, damage.hits(system))
    if row.crew_hit then
      run.aside("crew_hit", { harm = row.crew_hit })
    elseif row.leak then
      log.note(
        "The tanks leak %d tons an hour until they are patched; `correct` the fuel.",
        dice.roll(row.leak, "leak")
      )
    elseif row.fuel_lost then
      tanks.burn(tanks.aboard() * dice.roll(row.fuel_lost, "fuel lost") / 100, "unrefined", "fuel lost")
    elseif row.cargo_lost then
      lose_cargo(dice.roll(row.cargo_lost, "cargo lost"))
    end
  end,
}

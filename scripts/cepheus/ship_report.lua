local damage = require("lib.damage")
local lists = require("lib.lists")
local loads = require("lib.loads")
local monthly = require("lib.monthly")
local tanks = require("lib.tanks")

---@return string
local function stage()
  if damage.destroyed() then
    return "destroyed"
  elseif state.stage == "in jump" then
    local day = time.since(state.voyage.entered, "days", "aboard")
    return string.format("day %d in jump, bound for %s", math.floor(day), map.name(state.voyage.to))
  end
  return state.stage
end

---@return string
local function maintenance()
  local last = state.overhauled and "last overhaul " .. time.date(state.overhauled) or "no overhaul on record"
  local skipped = state.months_skipped > 0 and ", months skipped: " .. state.months_skipped or ""
  return string.format("%s, %s set aside%s", last, ledger.show(ledger.balance("cash", monthly.FUND)), skipped)
end

---@type Procedure
return {
  about = "This system's part of `status`.",
  step = true,
  quote = true,
  run = function()
    local reach = tanks.reach() > 0 and "enough for jump-" .. tanks.reach() or "too little to jump"
    return {
      { "Voyage", stage() },
      { "Tanks", string.format("%s of %s t, %s", ledger.round(tanks.aboard()), ship.tank, reach) },
      { "Damage", damage.total() > 0 and lists.join(damage.taken(), damage.describe) or "none" },
      {
        "Booked",
        lists.join(state.loads, function(load)
          return loads.describe(load) .. (load.to and " for " .. map.name(load.to) or "")
        end),
      },
      {
        "Cargo",
        lists.join(lists.keys(state.cargo), function(goods)
          return state.cargo[goods] .. " t " .. goods
        end),
      },
      { "Working passage", table.concat(lists.keys(state.hands), ", ") },
      {
        "Plots",
        lists.join(state.plots, function(plot)
          return string.format("%s to %s (%s)", map.name(plot.from), map.name(plot.to), time.date(plot.made))
        end),
      },
      { "Mortgage", state.payments_left > 0 and state.payments_left .. " payments left" or "paid off" },
      { "Maintenance", maintenance() },
    }
  end,
}

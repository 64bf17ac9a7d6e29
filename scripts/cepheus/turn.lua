local damage = require("lib.damage")
local sources = require("lib.sources")
local tanks = require("lib.tanks")
local worlds = require("lib.worlds")

--- A world in reach where the ship can refuel, and one that can repair it if there is any such.
---@return string?
local function next_port()
  local fair, good = {}, {}
  for _, world in ipairs(map.near(state.place, tanks.reach())) do
    if world.zone ~= "red" and worlds.has_fuel(world) then
      table.insert(worlds.services(world.port).repairs and good or fair, world.place)
    end
  end
  local choices = #good > 0 and good or fair
  return #choices > 0 and dice.pick(choices, "destination") or nil
end

--- Repairs, the overhaul if it is due, the rest of the stay, and last of all fuel.
---@param days number
local function stay_in_port(days)
  local world = worlds.here()
  local port = worlds.services(world.port)
  if port.repairs and damage.total() > 0 then
    run.step("repair")
  end
  if port.overhauls and state.overhauled and time.since(state.overhauled, "months") >= data.trader.overhaul_months then
    run.step("overhaul")
  end
  time.pass(math.max(0, days - (state.docked and time.since(state.docked, "days") or 0)), "days", "in port")
  run.step("book")
  local source = sources.at(world)[1]
  if source then
    sources.fill(source.name)
  end
end

-- `forecast` repeats this. Copy it with `rules new turn --copy` to make the crew behave otherwise.
---@type Procedure
return {
  about = "A trader's fortnight: repair, book all that fits, refuel, and make a trip.",
  inputs = { { name = "port_days", type = "number", min = 0, default = data.trader.port_days } },
  run = function(input)
    if state.stage == "in jump" then
      run.step("resume")
    elseif state.stage ~= "docked" and not worlds.here().empty then
      run.step("arrive")
    else
      if state.stage == "docked" then
        stay_in_port(input.port_days)
      end
      local to = next_port()
      if tanks.reach() == 0 or (map.loaded() and not to) then
        return { stranded = true }
      end
      run.step("trip", { to = to })
    end

    local luck = data.trader.finds_a_system
    if
      state.stage == "adrift"
      and not (map.loaded() or damage.destroyed())
      and dice.succeeds(luck.dice, luck.target, "a system")
    then
      run.step("arrive", { port = data.ports.usual.port })
    end
    return { lost = damage.destroyed() }
  end,
}

local course = require("lib.course")
local tanks = require("lib.tanks")

---@param refined number
---@param unrefined number
local function set_tanks(refined, unrefined)
  ledger.stock("refined_fuel", refined - ledger.balance("refined_fuel"))
  ledger.stock("unrefined_fuel", unrefined - ledger.balance("unrefined_fuel"))
end

---@type Procedure
return {
  run = function(input)
    local refined, unrefined = ledger.balance("refined_fuel"), ledger.balance("unrefined_fuel")
    local needed = tanks.needed_for(input.distance)
    set_tanks(input.grade == "unrefined" and 0 or needed, input.grade == "unrefined" and needed or 0)
    state.place, state.stage, state.docked = course.UNNAMED, "docked", time.stamp()
    state.system, state.body, state.loads, state.cargo = nil, nil, nil, nil
    -- How far off a misjump lands makes no difference to the price of the leg.
    run.preset("scatter", { parsecs = 1 })
    local arrived = run.step("trip", { distance = input.distance }).arrived
    set_tanks(refined, unrefined)
    return { arrived = arrived }
  end,
}

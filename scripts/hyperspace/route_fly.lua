local strain = require("lib.strain")

-- A leg's own fatigue is rolled in an aside, so it is the next leg that notices.
local function expect_rested()
  for _, member in ipairs(ship.crew) do
    if strain.level(member.name) >= strain.DEAD then
      run.refuse(member.name .. " has died", "take them off the crew in ship.ron, or go on by `trip`")
    end
  end
  for _, person in ipairs(strain.sufferers()) do
    if strain.level(person.name) >= data.carrier.rest_at then
      run.refuse(person.name .. " is at fatigue " .. strain.level(person.name), "`recover` first, or go on by `trip`")
    end
  end
end

---@type Procedure
return {
  run = function(input)
    expect_rested()
    if input.refuel then
      run.step("refuel")
    end
    local result = run.step("trip", { to = input.to })
    result.go_on = result.arrived and result.outcome == "arrived"
    return result
  end,
}

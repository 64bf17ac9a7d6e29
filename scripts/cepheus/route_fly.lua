local damage = require("lib.damage")
local sources = require("lib.sources")

---@type Procedure
return {
  run = function(input)
    if input.refuel then
      if state.stage == "inbound" or state.stage == "in orbit" then
        run.step("arrive")
      end
      sources.fill(input.refuel)
    end
    local hits = damage.total()
    local result = run.step("trip", { to = input.to })
    if damage.total() > hits then
      log.say("The ship has taken damage, which ends the route here.")
    end
    result.go_on = result.arrived and damage.total() == hits
    return result
  end,
}

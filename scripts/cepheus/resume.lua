local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Go on with a voyage that was stopped, as far as the port.",
  inputs = {
    voyage.stop_day,
    { name = "stop", choices = { "inbound", "docked" }, about = "The stage to stop at.", default = "docked" },
  },
  run = function(input)
    local stopped = state.voyage or {}
    if state.stage == "outbound" and stopped.planned then
      local order = { stop = input.stop }
      for name, value in pairs(stopped.planned) do
        order[name] = value
      end
      order.stop_day = input.stop_day or order.stop_day
      return run.step("trip", order)
    elseif state.stage == "inbound" or state.stage == "in orbit" then
      return run.step("arrive")
    elseif state.stage ~= "in jump" then
      run.refuse("no voyage is under way: the ship is " .. state.stage, "`trip` starts one")
    end
    local result = voyage.go_on(stopped, input.stop_day)
    if result.arrived and input.stop == "docked" and not worlds.here().empty then
      run.step("arrive")
    end
    return result
  end,
}

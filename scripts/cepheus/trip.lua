local damage = require("lib.damage")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

--- A trip that stops before its jump remembers what it was told of it.
---@param input table
---@param given table<string, boolean>
---@return table?
local function plan(input, given)
  if input.stop ~= "outbound" then
    return nil
  end
  local planned = { to = input.to, distance = input.distance }
  for name in pairs(given) do
    planned[name] = input[name]
  end
  planned.stop = nil
  return planned
end

---@type Procedure
return {
  about = "Port to port: berthing, the flight out, the jump, the flight in, and fares and freight paid.",
  inputs_from = "jump",
  inputs = {
    {
      name = "stop",
      choices = { "outbound", "inbound", "docked" },
      about = "The stage to stop at; `resume` goes on.",
      default = "docked",
    },
    {
      name = "planned",
      type = "table",
      about = "The inputs that `resume` is to jump with.",
      optional = true,
      default = plan,
    },
  },
  run = function(input)
    voyage.expect_normal_space()
    if state.stage == "docked" or state.stage == "in system" or state.stage == "in orbit" then
      run.step("depart", input)
    end
    if input.stop == "outbound" then
      state.voyage = { planned = input.planned }
      return { arrived = false }
    end
    local result = run.step("jump", input)
    if result.arrived and input.stop == "docked" and not worlds.here().empty then
      if state.stage == "inbound" and damage.thrust() == 0 then
        log.warn("With no thrust, the ship needs a tow to port: arrive thrust=1")
      else
        run.step("arrive")
      end
    end
    return result
  end,
}

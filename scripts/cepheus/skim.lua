local tanks = require("lib.tanks")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Skim unrefined fuel from a gas giant. Use `crossing` for any flight to it.",
  inputs = {
    tanks.tons,
    {
      name = "giant",
      choices = { "small", "large" },
      about = "It sets the flight to the jump point.",
      default = "small",
    },
  },
  run = function(input)
    voyage.expect_normal_space()
    if not ship.scoops then
      run.refuse("the ship has no fuel scoops", "`refit item=scoops` fits them")
    end
    local giants = worlds.here().gas_giants
    if giants == 0 then
      run.refuse("no gas giant is known here", "if there is one: correct figure=system.gas_giants to=1")
    elseif not giants then
      local is_there = dice.succeeds(data.flight.gas_giant.dice, data.flight.gas_giant.target, "gas giant")
      state.system.gas_giants = is_there and 1 or 0
      if not is_there then
        log.say("This system has no gas giant.")
        return { tons = 0 }
      end
    end
    voyage.undock()
    state.body = input.giant .. " gas giant"
    time.pass(run.step("skim_time", input).hours, "hours", "at the gas giant")
    tanks.fill(input.tons, "unrefined", "fuel skimmed")
    log.note("Gas giants are where pirates wait.")
    return { tons = input.tons }
  end,
}

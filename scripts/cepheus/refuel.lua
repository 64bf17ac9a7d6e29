local tanks = require("lib.tanks")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Buy fuel from the port.",
  inputs = {
    tanks.tons,
    worlds.port_input,
    {
      name = "grade",
      choices = { "refined", "unrefined" },
      about = "The best that is sold, if not given.",
      default = function(input)
        return worlds.services(input.port).fuel == "refined" and "refined" or "unrefined"
      end,
    },
    {
      name = "ferried",
      type = "boolean",
      about = "Whether it is brought out to the ship.",
      default = function()
        return state.stage ~= "docked"
      end,
    },
  },
  run = function(input)
    voyage.expect_normal_space()
    local best = worlds.services(input.port).fuel
    if best == "none" then
      run.refuse("no fuel is sold here", "try `skim` or `take_water`, or give port= if there is a better port")
    elseif input.grade == "refined" and best ~= "refined" then
      run.refuse("a class " .. input.port .. " port sells only unrefined fuel", "buy that, and `refine` it")
    end
    local price = data.prices[input.grade .. "_fuel"] + (input.ferried and data.prices.ferrying or 0)
    tanks.fill(input.tons, input.grade, "fuel bought")
    return { tons = input.tons, cost = ledger.pay("fuel", input.tons * price, input.grade .. " fuel") }
  end,
}

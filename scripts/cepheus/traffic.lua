local course = require("lib.course")
local voyage = require("lib.voyage")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "See what freight and passengers wait here for a destination.",
  inputs = { course.to, worlds.port_input },
  run = function(input)
    voyage.expect_docked()
    local to = input.to or course.UNNAMED
    local offer = state.offers[to]
    if not offer or time.since(offer.made, "days") >= data.trade.offer_days then
      local row = data.trade.traffic[input.port]
      offer = {
        freight = dice.roll(row.freight, "freight"),
        high = dice.roll(row.high, "high passengers"),
        middle = dice.roll(row.middle, "middle passengers"),
        low = dice.roll(row.low, "low passengers"),
        made = time.stamp(),
      }
      state.offers[to] = offer
    end
    return { freight = offer.freight, high = offer.high, middle = offer.middle, low = offer.low }
  end,
}

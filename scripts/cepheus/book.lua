local course = require("lib.course")
local loads = require("lib.loads")
local worlds = require("lib.worlds")

---@type Procedure
return {
  about = "Book freight and passengers: those you name, or else all that fit. They pay on arrival.",
  inputs = {
    course.to,
    { name = "freight", type = "integer", min = 0, about = "Tons.", optional = true },
    { name = "high", type = "integer", min = 0, optional = true },
    { name = "middle", type = "integer", min = 0, optional = true },
    { name = "low", type = "integer", min = 0, optional = true },
    { name = "high_pairs", type = "integer", min = 0, about = "Pairs who share a large stateroom.", optional = true },
    { name = "middle_pairs", type = "integer", min = 0, about = "Pairs who share a large stateroom.", optional = true },
    { name = "force", type = "boolean", about = "Book them whatever is on offer or fits.", default = false },
    worlds.port_input,
  },
  run = function(input)
    run.step("traffic", input)
    local offer, room = state.offers[input.to or course.UNNAMED], loads.room()
    local named = input.freight or input.high or input.middle or input.low or input.high_pairs or input.middle_pairs
    local booked = { fares = 0 }
    for _, kind in ipairs(loads.KINDS) do
      local booking = data.trade.bookings[kind]
      local offered = math.max(0, math.floor(offer[booking.offer] / booking.count))
      local fitting, shortage = loads.fitting(room, kind)
      local count = input[kind] or (named and 0 or math.min(offered, fitting))
      if count > math.min(offered, fitting) and not input.force then
        run.refuse(
          count > fitting and string.format("%s=%d: there are %s for only %d", kind, count, shortage, fitting)
            or string.format("%s=%d: only %d are on offer", kind, count, offered),
          "run `traffic` first and book fewer, leave the numbers out to take what fits, or add force=true"
        )
      end
      if count > 0 then
        offer[booking.offer] = math.max(0, offer[booking.offer] - count * booking.count)
        loads.occupy(room, kind, count)
        loads.add(kind, count, booking.fare, input.to)
        booked[kind], booked.fares = count, booked.fares + count * booking.fare
        local baggage = booking.baggage and string.format(", with %d kg of baggage each", booking.baggage) or ""
        log.say(
          "Booked %s at %s%s.",
          loads.describe({ kind = kind, count = count }),
          ledger.show(booking.fare),
          baggage
        )
      elseif not named and offered > 0 and booking.count == 1 then
        log.say("No %s booked, for lack of %s.", kind, shortage)
      end
    end
    return booked
  end,
}

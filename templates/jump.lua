-- Play it with `jumptape run jump --rules $NAME`, and see its odds with `jumptape odds jump --rules $NAME`.
local course = require("lib.course")

---@type Procedure
return {
  about = "Skip to a nearby star.",
  -- Each input is checked, shown in the help, and given a place in the browser's form.
  inputs = {
    course.destination,
    -- With a destination, the map gives the distance.
    { name = "distance", type = "integer", min = 1, default = course.distance, about = "Parsecs." },
  },
  run = function(input)
    -- A label and named modifiers make the working readable, and let the game master adjust the roll.
    local arrived = dice.succeeds("2d6", data.drive.target, "skip", { distance = -input.distance })
    time.pass(data.drive.hours, "hours", "skip time")
    ledger.pay("fuel", data.drive.cost_per_parsec * input.distance)
    state.skips = state.skips + 1
    if arrived then
      state.place = input.to or course.UNNAMED
    else
      log.note("The ship comes out %s. Put it there with `move`.", dice.on(data.drive.lost, "lost"))
    end
    -- `odds` gives the chance of each value of each field.
    return { outcome = arrived and "arrived" or "lost", arrived = arrived }
  end,
}

local aspects = require("lib.aspects")

---@type Procedure
return {
  about = "Put an aspect or a boost in play for the crew to invoke.",
  inputs = {
    { name = "name", type = "text", about = "Using a name again replaces that aspect." },
    { name = "free", type = "integer", min = 0, about = "Its free invokes.", default = 0 },
    { name = "boost", type = "boolean", about = "A boost is one free invoke, and then gone.", default = false },
    { name = "for", type = "duration", about = "Such as 6h or 2d; else until the scene ends.", optional = true },
  },
  run = function(input)
    local aspect = { name = input.name, free = input.boost and 1 or input.free, boost = input.boost }
    aspect.lasts = input["for"]
    -- A calculation that was rolled at the table helps the jump, like any other.
    aspect.roll = input.name == aspects.CALCULATION and "jump" or nil
    aspects.add(aspect)
    log.say("In play: %s.", aspects.describe(aspect))
  end,
}

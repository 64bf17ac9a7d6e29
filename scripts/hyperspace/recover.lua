local strain = require("lib.strain")
local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Wait in real space until nobody has any fatigue.",
  inputs = { { name = "days", type = "integer", min = 1, about = "The longest to wait.", default = 30 } },
  run = function(input)
    whereabouts.expect_real_space()
    if #strain.sufferers() == 0 then
      log.say("Nobody has any fatigue to lose.")
      return { recovered = true }
    end
    for _ = 1, input.days do
      if run.step("rest_day").done then
        return { recovered = true }
      end
    end
    return { recovered = false }
  end,
}

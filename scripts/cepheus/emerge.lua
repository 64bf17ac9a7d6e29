local course = require("lib.course")
local damage = require("lib.damage")

---@type Procedure
return {
  about = "Come out of jump space, well or badly.",
  step = true,
  inputs = {
    { name = "fate", type = "table", about = "What `transition` returned.", default = { outcome = "accurate" } },
    { name = "from", type = "text", default = course.UNNAMED },
    { name = "to", type = "text", default = course.UNNAMED },
  },
  run = function(input)
    local outcome = input.fate.outcome
    state.place, state.stage = input.to, "inbound"
    if outcome == "accurate" then
      log.note("The ship is at the jump limit, a little off the point that it aimed for.")
      return { arrived = true, parsecs_off = 0 }
    elseif outcome ~= "inaccurate" and outcome ~= "misjump" then
      run.refuse(
        "these rules do not know a jump that is `" .. outcome .. "`",
        "finish it under those that it began under"
      )
    end

    log.note("All aboard have headaches, nausea and nosebleeds for hours either side of the exit.")
    run.step("critical_hit")
    if outcome == "misjump" then
      local astray = run.step("scatter", { from = input.to })
      return { arrived = false, parsecs_off = astray.parsecs, stranded = astray.stranded }
    elseif damage.destroyed() then
      return { arrived = false, parsecs_off = 0 }
    end
    time.pass(data.jump.inaccurate_days, "days", "flight in")
    state.stage = "in orbit"
    return { arrived = true, parsecs_off = 0 }
  end,
}

local course = require("lib.course")
local readying = require("lib.readying")

-- `forecast` repeats this. These rules have no income, so it shows what travelling costs.
---@type Procedure
return {
  about = "Repair, and make a careful jump to the next system.",
  run = function()
    if state.passage then
      return run.step("resume")
    end
    readying.repair()
    readying.buy_shards()
    local result = run.step("trip", { to = course.any_within(1) or course.any_within(data.routes.longest_leg) })
    return { lost = result.taken_out, stranded = result.stranded }
  end,
}

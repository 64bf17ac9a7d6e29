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
    local to = course.any_within(1) or course.any_within(data.routes.longest_leg)
    if map.loaded() and not to then
      return { stranded = true }
    end
    local result = run.step("trip", { to = to })
    return { lost = result.taken_out, stranded = result.stranded }
  end,
}

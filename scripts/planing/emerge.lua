local aspects = require("lib.aspects")
local course = require("lib.course")
local zones = require("lib.zones")

---@type Procedure
return {
  about = "Come out of Zip Space, and leave a wake.",
  step = true,
  inputs = {
    { name = "to", type = "text", about = "The system that was aimed for.", optional = true },
    { name = "zone", choices = data.zones.order, default = data.zones.exit },
    { name = "astray", type = "integer", min = 0, about = "The shifts missed, on a misjump.", optional = true },
    { name = "boost", type = "boolean", default = false },
  },
  run = function(input)
    local result = { arrived = not input.astray }
    if input.astray or input.to ~= state.place then
      zones.leave_system()
      run.step("end_scene")
    end
    state.place, state.zone = input.to or course.UNNAMED, input.zone
    if input.astray then
      result.stranded = run.step("scatter", { missed = input.astray }).stranded
    end
    state.drive_ran = time.stamp()
    log.say("The ship comes out in the %s zone of %s.", state.zone, map.name(state.place))
    run.step("wake", { ship = ship.name, planing = ship.planing, zone = state.zone })
    zones.warn_of_radiation(state.zone)
    if input.boost then
      aspects.add({ name = data.jump.boost, free = 1, boost = true })
      log.note("It has a boost, %s. The pilot says whether that is speed or heading.", data.jump.boost)
    end
    return result
  end,
}

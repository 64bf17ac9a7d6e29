local casting = require("lib.casting")
local course = require("lib.course")
local lists = require("lib.lists")
local waypoints = require("lib.waypoints")
local whereabouts = require("lib.whereabouts")

---@type Procedure
return {
  about = "Come out of hyperspace at the end of a jump.",
  step = true,
  inputs = {
    course.to,
    { name = "beyond", type = "number", min = 0, about = "Hexes still to go, in a chain.", default = 0 },
    { name = "band", choices = casting.bands(), default = data.astrogation.misfire_row },
    { name = "kind", choices = lists.keys(data.courses.kinds), about = "The course.", default = "late" },
    { name = "astray", type = "boolean", about = "Whether a misfire leads to the wrong system.", default = false },
    { name = "navigator", type = "text", optional = true },
  },
  run = function(input)
    local from = not whereabouts.adrift() and state.place
    if input.beyond > 0 then
      waypoints.stop_short(input.to, input.beyond, true)
    else
      state.place, state.bound = input.to or course.UNNAMED, nil
    end
    if input.astray then
      state.place, state.bound = run.step("wrong_system", { near = state.place }).place, nil
    elseif whereabouts.adrift() then
      return { arrived = false }
    end

    local kind, row = data.courses.kinds[input.kind], casting.row(input.band)
    state.approach = kind.approach ~= "0" and kind.approach or nil
    log.say("The ship comes out at %s, %s.", map.name(state.place), kind.place)
    run.aside("bearings", { kind = input.kind })
    run.aside("lessons", { navigator = input.navigator, home = row.home })
    if input.astray then
      waypoints.survey()
    elseif row.lane and from and input.to then
      run.step("lane", { from = from, to = state.place, discovered = true })
    elseif row.lane then
      log.note("The log is a star lane from where the jump began. `lane` records it.")
    end
    return { arrived = input.beyond == 0 and not input.astray }
  end,
}
